package cldb.platform.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.platform.stack.HostStack;
import java.util.List;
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
