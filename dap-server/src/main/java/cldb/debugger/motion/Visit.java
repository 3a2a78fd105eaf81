package cldb.debugger.motion;

import cldb.debugger.program.Loops;
import cldb.debugger.value.FrameCursor;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One time that a work-item comes to a statement. "The same place" in another work-item is the same
 * visit. A plain count would not do: under an {@code if} in a loop, the third time of one work-item
 * may fall on another turn than its neighbour's.
 *
 * <p>So a visit is a row of marks: the first statements of the loops around it, also in its
 * callers, and then the statement itself. Each is counted from the last pass of a mark before it.
 */
final class Visit {
  private final List<Statement> marks;
  private final long[] counts;

  private Visit(List<Statement> marks, long[] counts) {
    this.marks = marks;
    this.counts = counts;
  }

  /** The visit that a frame is in the middle of. Leaves the launch somewhere in its group. */
  static Visit of(FrameCursor frame, Timeline timeline) {
    var marks = new LinkedHashSet<Statement>();
    frame.fromTheKernelIn().forEach(call -> marks.addAll(Loops.headsAround(call)));
    marks.addLast(frame.codePoint().statement());
    return counted(List.copyOf(marks), frame, timeline);
  }

  /** The limit for a forward search that should see the events of this moment too. */
  static Moment justAfter(Moment moment) {
    return new Moment(moment.group(), moment.tick() + 1);
  }

  List<Statement> marks() {
    return marks;
  }

  Statement statement() {
    return marks.getLast();
  }

  /** From 1, within the turn of the innermost loop. */
  long number() {
    return counts[counts.length - 1];
  }

  boolean isInLoop() {
    return marks.size() > 1;
  }

  /** A visit that comes after this one, and before any of its marks comes again. */
  Visit then(Statement statement, long number) {
    if (marks.contains(statement)) {
      return this;
    }

    var longer = new ArrayList<>(marks);
    longer.add(statement);
    long[] numbers = Arrays.copyOf(counts, longer.size());
    numbers[marks.size()] = number;
    return new Visit(longer, numbers);
  }

  /** Makes a search tell of every mark, in one work-item or in all. */
  Search addTo(Search search, @Nullable WorkItemId workItem) {
    return search.probes(marks.stream().map(mark -> Probe.at(mark, workItem)).toList());
  }

  Tally newTally() {
    return new Tally();
  }

  /** Goes to this visit of a work-item, if it makes it. */
  boolean goTo(WorkItemId workItem, Timeline timeline) {
    if (!isYetToStartInThisGroup(workItem, timeline)) {
      timeline.goToGroup(timeline.range().groupOf(workItem));
    }

    var tally = new Tally();
    follow(workItem, timeline, event -> tally.count(event).hasArrivedOrPassed());
    return tally.hasArrived();
  }

  /** The start of the latest turn of a loop, on the way here, that a work-item takes too. */
  Visit lastTurnOf(WorkItemId workItem, Timeline timeline) {
    Visit[] last = {firstMarks(0, counts)};
    if (!isInLoop()) {
      return last[0];
    }

    var tally = new Tally();
    Predicate<Event> judge =
        event -> {
          if (tally.count(event).hasArrivedOrPassed()) {
            return true;
          }
          int level = tally.level;
          if (level < marks.size() - 1 && Arrays.equals(tally.seen, 0, level, counts, 0, level)) {
            last[0] = firstMarks(level + 1, tally.seen);
          }
          return false;
        };
    timeline.goToGroup(timeline.range().groupOf(workItem));
    follow(workItem, timeline, judge);
    return last[0];
  }

  /** How far one work-item has come on the way to the visit. */
  final class Tally {
    private final long[] seen = new long[marks.size()];

    /** The index of the mark that was counted last. */
    private int level;

    /** Counts an event of the search that {@link #addTo} has made. */
    Tally count(Event hit) {
      return count(((Event.Hit) hit).probe().points().getFirst().statement());
    }

    Tally count(Statement statement) {
      return count(marks.indexOf(statement));
    }

    Tally count(int mark) {
      if (mark >= 0) {
        level = mark;
        seen[mark]++;
        Arrays.fill(seen, mark + 1, seen.length, 0);
      }
      return this;
    }

    void clear() {
      level = 0;
      Arrays.fill(seen, 0);
    }

    /** True from the visit until the next mark. */
    boolean hasArrived() {
      return Arrays.equals(seen, counts);
    }

    boolean hasArrivedOrPassed() {
      return Arrays.compare(seen, counts) >= 0;
    }
  }

  private static Visit counted(List<Statement> marks, FrameCursor frame, Timeline timeline) {
    WorkItemId workItem = frame.workItem();
    Moment end = justAfter(timeline.execution().now());
    timeline.goTo(frame.beginning());

    var start = new Visit(marks, new long[marks.size()]);
    Tally tally = start.newTally();
    Predicate<Event> counter =
        event -> {
          tally.count(event);
          return false;
        };
    timeline.findForward(start.addTo(new Search(counter), workItem).until(end).silent());

    int last = marks.size() - 1;
    tally.seen[last] = Math.max(1, tally.seen[last]);
    return new Visit(marks, tally.seen);
  }

  private Visit firstMarks(int length, long[] numbers) {
    return new Visit(marks.subList(0, length), Arrays.copyOf(numbers, length));
  }

  private void follow(WorkItemId workItem, Timeline timeline, Predicate<Event> judge) {
    Moment end = Moment.startOf(timeline.range().groupOf(workItem) + 1);
    timeline.findForward(addTo(new Search(judge), workItem).until(end));
  }

  private static boolean isYetToStartInThisGroup(WorkItemId workItem, Timeline timeline) {
    Execution execution = timeline.execution();
    return execution.now().group() == timeline.range().groupOf(workItem)
        && execution.workItem().localIndex() < timeline.range().localIndexOf(workItem)
        && !execution.takesTurns()
        && !timeline.range().schedule().isShuffled();
  }
}
