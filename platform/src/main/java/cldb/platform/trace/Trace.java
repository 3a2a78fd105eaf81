package cldb.platform.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The most recent calls of a host, in the order in which they ended. Safe for any thread. */
public final class Trace {
  /** How many calls are kept; each takes 70 to 250 bytes. */
  static final int CAPACITY = 1 << 20;

  /**
   * Part of the calls that match a filter.
   *
   * @param matching how many of the kept calls match
   * @param dropped how many calls are no longer kept
   */
  public record Page(List<TracedCall> calls, int matching, long dropped) {}

  private final int capacity;
  private final List<TracedCall> ring = new ArrayList<>();
  private final Map<String, List<Object>> latestValues = new HashMap<>();
  private long added;

  /** A trace that keeps so many calls. */
  public Trace(int capacity) {
    this.capacity = capacity;
  }

  /** Adds a call, and drops the oldest when the trace is full. */
  public synchronized void add(TracedCall call) {
    TracedCall kept = sharingValues(call);
    if (ring.size() < capacity) {
      ring.add(kept);
    } else {
      ring.set((int) (added % capacity), kept);
    }
    added++;
  }

  /** Hosts repeat themselves, and the values are most of a call's size. */
  private TracedCall sharingValues(TracedCall call) {
    List<Object> values =
        latestValues.merge(call.call(), call.values(), (old, now) -> old.equals(now) ? old : now);
    return new TracedCall(
        call.number(),
        call.process(),
        call.thread(),
        call.call(),
        call.parameters(),
        values,
        call.result(),
        call.returned(),
        call.durationNs(),
        call.stack());
  }

  /**
   * Looks up calls.
   *
   * @param filter text that the call's name, result, line or one of its values holds, in any letter
   *     case
   * @param start the index among the matching calls; a negative one counts from their end
   */
  public Page page(String filter, boolean failedOnly, int start, int count) {
    List<TracedCall> calls;
    long dropped;
    synchronized (this) {
      dropped = added - ring.size();
      int oldest = (int) (dropped % capacity);
      calls = new ArrayList<>(ring.subList(oldest, ring.size()));
      calls.addAll(ring.subList(0, oldest));
    }
    String wanted = filter.toLowerCase(Locale.ROOT);
    if (failedOnly || !wanted.isEmpty()) {
      calls.removeIf(call -> (failedOnly && !call.failed()) || !matches(call, wanted));
    }
    int from = Math.clamp(start < 0 ? (long) calls.size() + start : start, 0, calls.size());
    int to = Math.clamp((long) from + count, from, calls.size());
    return new Page(List.copyOf(calls.subList(from, to)), calls.size(), dropped);
  }

  /** The index of a call in the unfiltered trace, or -1 when it is no longer kept. */
  public synchronized int indexOf(long number) {
    long dropped = added - ring.size();
    for (int i = ring.size() - 1; i >= 0; i--) {
      if (ring.get((int) ((dropped + i) % capacity)).number() == number) {
        return i;
      }
    }
    return -1;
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
