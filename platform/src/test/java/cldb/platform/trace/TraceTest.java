package cldb.platform.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.platform.stack.HostStack;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TraceTest {
  private final Trace trace = new Trace(10);

  TraceTest() {
    for (long number = 1; number <= 25; number++) {
      String result = number % 5 == 0 ? "CL_INVALID_VALUE" : "CL_SUCCESS";
      trace.add(
          new TracedCall(
              number,
              1,
              1,
              "clFinish",
              List.of("command_queue"),
              List.of("queue#" + number % 2),
              result,
              null,
              2000,
              HostStack.NONE));
    }
  }

  private static List<Long> numbers(Trace.Page page) {
    return page.calls().stream().map(TracedCall::number).toList();
  }

  @Test
  void keepsTheLatestCalls() {
    Trace.Page page = trace.page("", false, 0, 2);
    assertEquals(List.of(16L, 17L), numbers(page));
    assertEquals(15, page.dropped());
    assertEquals(List.of(24L, 25L), numbers(trace.page("", false, -2, 9)));
    assertEquals(List.of(), numbers(trace.page("", false, 99, 9)));
    assertEquals(4, trace.indexOf(20));
    assertEquals(-1, trace.indexOf(3));
  }

  @Test
  void olderCallsComeBackAsTheyWere() {
    int capacity = Trace.MOST_UNPACKED + 2500;
    var large = new Trace(capacity);
    List<String> parameters = List.of("size", "text", "events");
    List<TracedCall> all = new ArrayList<>();
    for (long number = 1; number <= capacity + 1700; number++) {
      String text = number % 999 == 0 ? "\u20ac".repeat(30_000) : "caf\u00e9 \udc80";
      all.add(
          new TracedCall(
              number,
              7,
              number % 3,
              "clCall",
              parameters,
              List.of(-number, text, List.of("event#" + number, 2L)),
              number % 3001 == 0 ? "CL_INVALID_VALUE" : "CL_SUCCESS",
              number % 2 == 0 ? null : "buffer#" + number,
              5 * number,
              HostStack.NONE));
      large.add(all.getLast());
    }
    List<TracedCall> kept = all.subList(1700, all.size());
    assertEquals(new Trace.Page(kept, capacity, 1700), large.page("", false, 0, capacity));
    assertEquals(kept.subList(300, 1400), large.page("", false, 300, 1100).calls());
    assertEquals(List.of(6002L, 9003L), numbers(large.page("", true, 1, 2)));
    assertEquals(List.of(17_000L, 17_001L), numbers(large.page("event#1700", false, 0, 2)));
    assertEquals(
        List.of(-1, 0, 1299, 17_299),
        Stream.of(1700, 1701, 3000, 19_000).map(large::indexOf).toList());
  }

  @Test
  void filtersByTextAndFailure() {
    assertEquals(List.of(19L, 21L), numbers(trace.page("QUEUE#1", false, 1, 2)));
    assertEquals(List.of(20L), numbers(trace.page("queue#0", true, 0, 9)));
  }

  @Test
  void showsACallOnOneLine() {
    assertEquals(
        "#16 clFinish(command_queue=queue#0) = CL_SUCCESS (2 us)",
        trace.page("", false, 0, 1).calls().getFirst().text());
  }

  @Test
  void problemsAreCountedAndBounded() {
    Problems problems = new Problems();
    for (int i = 0; i < 3 * Problems.CAPACITY; i++) {
      problems.add(
          new Problem(
              Problem.Kind.FAILED_CALL,
              "clFlush",
              i,
              1,
              "CL_INVALID_VALUE",
              "case " + i / 2,
              List.of(),
              1));
    }
    assertEquals(Problems.CAPACITY + 1, problems.list().size());
    assertEquals(2, problems.list().getFirst().count());
  }
}
