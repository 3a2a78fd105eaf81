package cldb.dap;

import static cldb.dap.Fixtures.FAULTS;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.lineOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest extends Scenario {
  private String stopAt(String kernel, String kind, String moreArguments) {
    editor.check(kind);
    editor.start(kernel(FAULTS, kernel, 64, 8, "out: {count: 64}" + moreArguments));
    assertEquals("exception", editor.stopped().text("reason"));
    assertEquals(kind, editor.exception().text("exceptionId"));
    return editor.exception().text("description");
  }

  @Test
  void stopsBeforeAnOverrun() {
    assertContains(stopAt("private_overrun", "out-of-bounds", ""), "'window'", "16 bytes");
    editor.assertAt(FAULTS, "private_overrun");
    assertEquals("4", editor.value("i"));
  }

  @Test
  void stopsAtADivisionByZeroAndGoesOn() {
    stopAt("divide", "division-by-zero", "");
    assertEquals("41", editor.value("id"));
    assertEquals(1, editor.finish());
  }

  @Test
  void stopsAtADivergentBarrier() {
    assertContains(stopAt("diverge", "barrier-divergence", ""), "3 of 8");
    editor.assertAt(FAULTS, "diverge");
  }

  @Test
  void aRaceNamesBothAccessesAndLeadsToTheOther() {
    assertContains(
        stopAt("race", "data-race", ", scratch: {count: 8}"),
        "faults.cl:" + lineOf(FAULTS, "race_write"),
        "faults.cl:" + lineOf(FAULTS, "race_read"));
    editor.assertAt(FAULTS, "race_write");
    editor.go(":other");
    editor.assertAt(FAULTS, "race_read");
    assertEquals("0", editor.value("lid"));
  }

  @Test
  void stopsAtAnUninitializedValue() {
    stopAt("unset", "uninitialized", "");
    editor.assertAt(FAULTS, "unset");
    assertEquals("9", editor.value("get_global_id(0)"));
  }

  @Test
  void stopsAtTheFirstNan() {
    stopAt("not_a_number", "nan", "");
    assertEquals("-1.0", editor.value("distance"));
  }

  @Test
  void aFaultWhoseFilterIsOffIsReportedWithoutAStop() {
    stopAt("private_overrun", "out-of-bounds", "");
    editor.request("setExceptionBreakpoints", "filters", List.of());
    editor.finish();
    assertContains(editor.output(), "[out-of-bounds]", "more times");
  }

  @Test
  void aWriteToAReadOnlyBufferIsReportedAndGoesAhead() throws IOException {
    Path source = write("patch.cl", "kernel void patch(global int *out) { out[0] = 7; }");
    editor.request("setExceptionBreakpoints", "filters", List.of());
    editor.start(
        kernel(source, "patch", 1, 1, "out: {count: 1, access: 'read_only', print: true}"));
    assertEquals(1, editor.ended());
    assertContains(editor.output(), "[read-only]", "out[0] = 7");
  }

  @Test
  void aKernelThatNeedsTooMuchMemoryEndsWithTheCause() throws IOException {
    Path source =
        write(
            "greedy.cl",
            """
            kernel void greedy(global int *out) {
              int huge[1 << 28];
              huge[out[0]] = 1;
              barrier(CLK_LOCAL_MEM_FENCE);
              out[0] = huge[out[0]];
            }\
            """);
    editor.start(kernel(source, "greedy", 1024, 1024, "out: {count: 1}"));
    assertEquals(1, editor.ended());
    assertContains(editor.output(), "private memory");
  }

  @Test
  void aCommentSilencesAFault() throws IOException {
    Path source =
        write(
            "quiet.cl",
            "kernel void quiet(global int *out) {\n  out[1] = 1; // cldb: ignore out-of-bounds\n}");
    editor.start(kernel(source, "quiet", 1, 1, "out: {count: 1}"));
    assertEquals(0, editor.ended());
  }
}
