package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.host;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.read;
import static cldb.dap.Fixtures.render;
import static cldb.dap.Fixtures.spin;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs on PoCL, with a kernel whose result tells the device's compiler from cldb's. */
class DeviceTest extends Scenario {
  private static final String DEVICE = "portable";
  private static final String WHICH = "which 4 1 0 A:4";

  private Path source;

  @BeforeEach
  void writeSource() throws IOException {
    source =
        write(
            "which.cl",
            """
            kernel void which(global int *out) {
            #ifdef __CLDB__
              out[get_global_id(0)] += 1000; // @engine
            #else
              out[get_global_id(0)] += 1;
            #endif
            }
            kernel void twice(global int *out) {
              out[get_global_id(0)] *= 2; // @twice
            }
            """);
  }

  @Test
  void runsAHostWithoutDebuggingOnADevice() {
    editor.setBreakpoints(source, at(source, "engine"));
    editor.start(hosted(source, "-g -s " + source, WHICH).with("noDebug", true));
    assertEquals(0, editor.ended());
    assertLinesMatch(
        List.of("cldb: running on .*", "sum A = 10"), editor.output().lines().toList());
  }

  @Test
  void aRunWithoutDebuggingExplainsAFailedCallAndDoesNotStop() {
    editor.start(
        hosted(RENDER, "", "sobel 64 16 0 A:64 B:64 8 8").with("noDebug", true, "device", DEVICE));
    assertEquals(1, editor.ended());
    assertContains(editor.output(), "CL_INVALID_ARG_SIZE", "ushort width", "2 bytes", "4 bytes");
  }

  @Test
  void runsALoneKernelWithoutDebuggingOnADevice() {
    editor.start(
        kernel(source, "which", 1, 1, "out: {count: 1, print: true}")
            .with("noDebug", true, "device", DEVICE));
    assertEquals(0, editor.ended());
    assertEquals("out[0] = 1\n", editor.output());
  }

  @Test
  void theDevicesBuildLogNamesTheHostsFile() throws IOException {
    Path broken = write("broken.cl", "kernel void which(global int *out) {\n  missing;\n}");
    editor.start(hosted(broken, "-s " + broken, WHICH).with("noDebug", true));
    assertEquals(1, editor.ended());
    assertContains(editor.output(), broken + ":2:3");
  }

  @Test
  void onlyLaunchesThatCanStopLeaveTheDevice() {
    editor.runTo(
        hosted(source, "", WHICH, "twice 4 1 0 A:4", WHICH).with("device", DEVICE),
        source,
        "twice",
        "@(3)");
    assertEquals("4", editor.value("out[3]"));
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "sum A = 24\n");
    assertEquals(
        1, editor.output().lines().filter(line -> line.contains("nothing is checked")).count());
  }

  @Test
  void aProgramsVariablesLastUntilALaunchStops() throws IOException {
    Path counter =
        write(
            "counter.cl",
            """
            global int total;
            kernel void tick(global int *out) { total += 5; }
            kernel void show(global int *out) {
              out[0] = total; // @show
            }
            """);
    editor.runTo(
        hosted(counter, "-cl-std=CL2.0", "tick 1 1 0 A:1", "show 1 1 0 A:1").with("device", DEVICE),
        counter,
        "show",
        "");
    assertEquals("5", editor.value("total"));
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "kernel 'tick' runs on the engine", "sum A = 5\n");
  }

  @Test
  void aNewBreakpointBringsTheNextLaunchToTheEngine() {
    editor.runTo(
        hosted(source, "", "twice 4 1 0 A:4", WHICH).with("device", DEVICE), source, "twice", "");
    editor.setBreakpoints(source, at(source, "engine"));
    editor.step("continue");
    editor.assertAt(source, "engine");
  }

  @Test
  void aBreakpointThatIsSetAfterTheLastLaunchSaysSo() {
    editor.start(hosted(RENDER, "", "sobel 64 16 0 A:64 B:64 8 8").with("device", DEVICE));
    editor.stopped();
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    assertEquals(1, editor.finish());
    assertContains(editor.output(), "no program that ran after it was set holds");
  }

  @Test
  void aRequestedCheckBringsEveryLaunchToTheEngine() {
    editor.check("overflow");
    editor.start(hosted(source, "", WHICH).with("device", DEVICE));
    assertEquals(0, editor.ended());
    assertEquals("sum A = 4006\n", editor.output());
  }

  @Test
  void aPauseHoldsALaunchThatWouldRunOnTheDevice() throws Exception {
    String gated = "until [ -e go ]; do sleep 0.02; done; exec \"$@\"";
    editor.start(
        Json.of("program", "/bin/sh", "cwd", scratch, "device", DEVICE)
            .with("args", List.of("-c", gated, "sh", host(), source, "", WHICH)));
    editor.step("pause");
    write("go", "");
    while (!editor.console(":trace").contains("clSetKernelArg")) {
      Thread.sleep(20);
    }

    editor.step("next");
    editor.assertAt(source, "engine");
  }

  @Test
  void aPauseSaysThatAKernelOnTheDeviceCannotStop() {
    editor.start(spin().with("device", DEVICE));
    assertContains(editor.firstOutput(), "nothing is checked");
    assertContains(editor.step("pause").text("description"), "on the device, where it cannot stop");
  }

  @Test
  void aKernelThatOnlyTheDeviceCompilesRunsThere() throws IOException {
    Path foreign = write("foreign.cl", "#ifdef __CLDB__\n#error not here\n#endif\n" + read(source));
    editor.start(
        kernel(foreign, "which", 1, 1, "out: {count: 1, print: true}").with("device", DEVICE));
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "only the device can compile", "out[0] = 1\n");
  }

  @Test
  void terminatingEndsAKernelThatSpinsOnTheDevice() throws Exception {
    List<ProcessHandle> before = ProcessHandle.current().children().toList();
    editor.start(spin().with("noDebug", true, "device", DEVICE));
    ProcessHandle device =
        ProcessHandle.current()
            .children()
            .filter(child -> !before.contains(child))
            .findFirst()
            .orElseThrow();
    editor.request("terminate");
    assertEquals(137, editor.ended());
    assertFalse(device.onExit().get(30, TimeUnit.SECONDS).isAlive());
  }

  @Test
  void anUnknownDeviceIsRefused() {
    assertContains(editor.tryToStart(render().with("device", "abacus")).text("message"), "abacus");
  }
}
