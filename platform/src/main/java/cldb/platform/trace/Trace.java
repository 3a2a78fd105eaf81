package cldb.platform.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The most recent calls of a host, in the order in which they ended. Safe for any thread. */
public final class Trace {
  static final int CAPACITY = 1 << 20;

  /**
   * The latest calls take up to 500 bytes each. Older ones are packed, which short runs are spared.
   */
  static final int MOST_UNPACKED = 1 << 14;

  private static final int BLOCK = 1024;

  /**
   * Part of the calls that match a filter.
   *
   * @param matching how many of the kept calls match
   * @param dropped how many calls are no longer kept
   */
  public record Page(List<TracedCall> calls, int matching, long dropped) {}

  private final int capacity;
  private final List<PackedCalls> older = new ArrayList<>();
  private final List<TracedCall> latest = new ArrayList<>();
  private long added;

  /** The calls at one moment, from the first of a block on, of which some may count as dropped. */
  private record Kept(List<PackedCalls> older, List<TracedCall> latest, int skipped, long dropped) {
    int size() {
      return older.size() * BLOCK + latest.size() - skipped;
    }

    /** The kept calls of a block. The latest follow the last block. */
    List<TracedCall> block(int index) {
      List<TracedCall> calls = index < older.size() ? older.get(index).unpack() : latest;
      return index == 0 ? calls.subList(skipped, calls.size()) : calls;
    }

    int startOf(int block) {
      return Math.max(0, block * BLOCK - skipped);
    }
  }

  /** A trace that keeps so many calls. */
  Trace(int capacity) {
    this.capacity = capacity;
  }

  /** Adds a call, and drops the oldest when the trace is full. */
  synchronized void add(TracedCall call) {
    latest.add(call);
    added++;
    if (latest.size() == MOST_UNPACKED) {
      List<TracedCall> oldest = latest.subList(0, BLOCK);
      older.add(new PackedCalls(oldest));
      oldest.clear();
    }
    if (!older.isEmpty() && stored() - BLOCK >= capacity) {
      older.removeFirst();
    }
  }

  private int stored() {
    return older.size() * BLOCK + latest.size();
  }

  private synchronized Kept kept() {
    int size = Math.min(capacity, stored());
    return new Kept(List.copyOf(older), List.copyOf(latest), stored() - size, added - size);
  }

  /**
   * Looks up calls.
   *
   * @param filter text that the call's name, result, line or one of its values holds, in any letter
   *     case
   * @param start the index among the matching calls; a negative one counts from their end
   */
  public Page page(String filter, boolean failedOnly, int start, int count) {
    Kept kept = kept();
    Predicate<TracedCall> passes = passing(filter, failedOnly);
    boolean filters = failedOnly || !filter.isEmpty();
    IntFunction<List<TracedCall>> matchesIn =
        block ->
            failedOnly && block < kept.older.size() && !kept.older.get(block).hasFailure()
                ? List.of()
                : kept.block(block).stream().filter(passes).toList();
    int blocks = kept.older.size() + 1;
    int[] before = new int[blocks + 1];
    for (int block = 0; block < blocks; block++) {
      int end = block + 1 < blocks ? kept.startOf(block + 1) : kept.size();
      before[block + 1] = filters ? before[block] + matchesIn.apply(block).size() : end;
    }
    int matching = before[blocks];
    int from = Math.clamp(start < 0 ? (long) matching + start : start, 0, matching);
    int to = Math.clamp((long) from + count, from, matching);
    List<TracedCall> calls = new ArrayList<>();
    for (int block = 0; block < blocks; block++) {
      int first = Math.max(from, before[block]) - before[block];
      int end = Math.min(to, before[block + 1]) - before[block];
      if (first < end) {
        calls.addAll(matchesIn.apply(block).subList(first, end));
      }
    }
    return new Page(List.copyOf(calls), matching, kept.dropped);
  }

  /** The index of a call in the unfiltered trace, or -1 when it is no longer kept. */
  public int indexOf(long number) {
    Kept kept = kept();
    for (int block = kept.older.size(); block >= 0; block--) {
      if (block == kept.older.size() || kept.older.get(block).mayHold(number)) {
        int index = kept.block(block).stream().map(TracedCall::number).toList().indexOf(number);
        if (index >= 0) {
          return kept.startOf(block) + index;
        }
      }
    }
    return -1;
  }

  /** How many calls that pass a filter came before one, or -1 when that is not kept. */
  public int countBefore(long number, String filter, boolean failedOnly) {
    int index = indexOf(number);
    if (index < 0 || (filter.isEmpty() && !failedOnly)) {
      return index;
    }
    Kept kept = kept();
    return (int)
        IntStream.rangeClosed(0, kept.older.size())
            .boxed()
            .flatMap(block -> kept.block(block).stream())
            .limit(index)
            .filter(passing(filter, failedOnly))
            .count();
  }

  private static Predicate<TracedCall> passing(String filter, boolean failedOnly) {
    String wanted = filter.toLowerCase(Locale.ROOT);
    return call -> (!failedOnly || call.failed()) && (wanted.isEmpty() || matches(call, wanted));
  }

  private static boolean matches(TracedCall call, String wanted) {
    return holds(call.call(), wanted)
        || holds(call.result(), wanted)
        || (call.returned() != null && holds(call.returned(), wanted))
        || holds(call.values(), wanted)
        || holds(call.stack().place().orElse(""), wanted);
  }

  private static boolean holds(Object value, String wanted) {
    if (value instanceof List<?> list) {
      for (Object element : list) {
        if (holds(element, wanted)) {
          return true;
        }
      }
      return false;
    }
    return value instanceof String text && text.toLowerCase(Locale.ROOT).contains(wanted);
  }
}
