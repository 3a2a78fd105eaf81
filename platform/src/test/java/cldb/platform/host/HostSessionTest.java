package cldb.platform.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.log.PendingLaunch;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.ObjectView;
import cldb.platform.trace.Problem;
import cldb.platform.trace.TracedCall;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HostSessionTest {
  @TempDir static Path folder;
  private static Path lives;

  private final HostObserver recorder = new HostObserver();

  /** Stays in the first launch, as a debugger at a breakpoint does, until the host ends. */
  private static final class Stopper extends HostObserver {
    final CountDownLatch stopped = new CountDownLatch(1);
    final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

    @Override
    public void launch(PendingLaunch launch) {
      launch.onCancel(() -> cancelled.complete(true));
      stopped.countDown();
      cancelled.join();
    }
  }

  @BeforeAll
  static void compile() throws Exception {
    lives = TestHosts.compile("lives", folder);
  }

  private static HostCommand host(String name) {
    return TestHosts.command(folder, lives, name);
  }

  private static HostCommand shell(String script) {
    return TestHosts.command(folder, "sh", "-c", script, lives);
  }

  @Test
  void aKernelPrintsBetweenTheHostsOwnLines() throws Exception {
    assertEquals(new HostExit(0, true), recorder.run(host("prints"), HostObserver.PLAIN));
    assertEquals("before\nkernel 1\nafter\n", recorder.output.toString());
  }

  @Test
  void aHostWithNoStandardOutputDoesNotPrintIntoTheDriversSocket() throws Exception {
    assertEquals(
        new HostExit(0, true),
        recorder.run(shell("exec \"$0\" has_no_output <&- >&-"), HostObserver.PLAIN));
    assertEquals("", recorder.output.toString());
  }

  @Test
  void leaksAreReportedAtTheEnd() throws Exception {
    recorder.run(host("launches"), HostObserver.PLAIN);
    assertEquals(1, recorder.problems.size());
    assertTrue(
        recorder
            .messages(true)
            .getFirst()
            .startsWith("1 buffer of 32 bytes was never released: buffer#1 from call "));
  }

  @Test
  void theFolderIsPrivateAndGoesWithTheSession() throws Exception {
    HostExit exit =
        recorder.run(shell("stat -c '%a %n' $CLDB_SESSION; exit 7"), HostObserver.PLAIN);
    assertEquals(new HostExit(7, false), exit);
    String[] folderLine = recorder.output.toString().strip().split(" ", 2);
    assertEquals("700", folderLine[0]);
    assertFalse(Files.exists(Path.of(folderLine[1])));
  }

  @Test
  void noHostAttachesThroughAFolderThatOthersCanOpen() throws Exception {
    String name = UUID.randomUUID().toString();
    Path place = SessionFolder.named(name).socket().getParent();
    try (HostSession _ = HostSession.listen(name, HostObserver.PLAIN, recorder)) {

      Files.setPosixFilePermissions(place, PosixFilePermissions.fromString("rwx--x--x"));
      HostException refusal =
          assertThrows(HostException.class, () -> AttachedHost.start(name, host("launches")));
      assertEquals(
          place + " is not a folder of yours alone; remove it, or attach by another name",
          refusal.getMessage());
      assertEquals(
          refusal.getMessage(),
          assertThrows(
                  HostException.class, () -> HostSession.listen(name, HostObserver.PLAIN, recorder))
              .getMessage());
    }
    assertFalse(Files.exists(place));
  }

  @Test
  void theNextSessionRemovesAFolderWhoseJanitorWasKilledToo() throws Exception {
    Path left = Files.createTempDirectory("cldb-host-0-");
    Files.createFile(left.resolve("cldb.icd"));
    recorder.run(shell("true"), HostObserver.PLAIN);
    assertFalse(Files.exists(left));
  }

  @Test
  void anInternalErrorNamesTheWorkAndItsLogAndTheHostGoesOn() throws Exception {
    HostObserver broken =
        new HostObserver() {
          @Override
          public void programBuilt(BuiltProgram program) {
            if (program.options().contains("BREAK_CLDB")) {
              throw new IllegalStateException("a bug in a build");
            }
          }

          @Override
          public void launch(PendingLaunch launch) {
            if (launch.kernelName().equals("break_cldb")) {
              throw new StackOverflowError("a bug in a launch");
            }
            super.launch(launch);
          }
        };
    assertEquals(
        0, broken.run(host("goes_on_after_internal_errors"), HostObserver.DEBUGGING).code());
    assertEquals("6 4\n", broken.output.toString());
    List<String> messages =
        broken.problems.stream()
            .filter(problem -> problem.kind() == Problem.Kind.INTERNAL_ERROR)
            .map(Problem::message)
            .toList();
    Path log = Path.of(messages.getFirst().replaceFirst(".* are in ", ""));
    String details = Files.readString(log);
    Files.delete(log);
    String message =
        "%s returned CL_OUT_OF_RESOURCES: internal error while %s; this is a bug in cldb, and the"
            + " details are in %s";
    assertEquals(
        List.of(
            message.formatted("clBuildProgram", "serving clBuildProgram", log),
            message.formatted("clEnqueueTask", "running kernel 'break_cldb'", log)),
        messages);
    assertTrue(details.contains("a bug in a build") && details.contains("a bug in a launch"));
  }

  @Test
  void aMissingProgramIsNamed() {
    HostException failure =
        assertThrows(
            HostException.class,
            () -> recorder.run(TestHosts.command(folder, "./absent"), HostObserver.PLAIN));
    assertEquals(
        "cannot start the host program './absent': No such file or directory",
        failure.getMessage());
  }

  @Test
  void aCrashCancelsTheLaunchAndLeavesTheDeviceToOthers() throws Exception {
    recorder.run(shell("\"$0\" crashes_under_a_kernel; \"$0\" launches"), HostObserver.PLAIN);
    assertTrue(recorder.output.toString().endsWith("6 4\n"), recorder.output.toString());
    HostExit exit = new HostObserver().run(host("crashes_under_a_kernel"), HostObserver.PLAIN);
    assertTrue(exit.crash().orElseThrow().contains("SIGSEGV"));
  }

  @Test
  void aStoppedHostShowsItsObjectsAndCallsAndCanBeKilled() throws Exception {
    Stopper stopper = new Stopper();
    try (HostSession session =
        HostSession.start(host("launches"), HostObserver.DEBUGGING, stopper)) {
      stopper.stopped.await();
      List<ObjectView> objects = session.objects();
      assertEquals(
          List.of(
              "platform",
              "device",
              "context#1",
              "queue#1",
              "buffer#1",
              "program#1",
              "kernel#1(increment)"),
          objects.stream().map(ObjectView::id).toList());
      assertEquals("buffer#1", objects.getLast().properties().get("__global int *a"));
      assertEquals("program-1.cl (3 lines)", objects.get(5).properties().get("source"));
      assertTrue(objects.get(5).source().startsWith("kernel void increment"));
      TracedCall created = session.trace().page("createbuffer", false, 0, 10).calls().getFirst();
      assertEquals("CL_MEM_COPY_HOST_PTR", created.args().get("flags"));
      assertEquals("buffer#1", created.returned());

      session.terminate();
      assertEquals(137, session.waitFor().code());
      assertTrue(stopper.cancelled.get());
    }
  }

  @Test
  void theTraceFileHasALineForEachCall() throws Exception {
    Path file = folder.resolve("trace.jsonl");
    recorder.run(host("launches"), new HostSettings(null, file, false));
    List<JsonObject> launches =
        Files.readAllLines(file).stream()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .filter(call -> call.get("call").getAsString().equals("clEnqueueNDRangeKernel"))
            .toList();
    assertEquals(3, launches.size());
    assertEquals("CL_SUCCESS", launches.getFirst().get("result").getAsString());
    assertEquals(
        "[4]", launches.getFirst().getAsJsonObject("args").get("global_work_size").toString());
  }

  @Test
  void aFullDiskCutsTheTraceShortAndSparesTheHost() throws Exception {
    assertEquals(
        0,
        recorder.run(host("launches"), new HostSettings(null, Path.of("/dev/full"), false)).code());
    assertEquals(
        "6 4\ncldb: the trace in /dev/full is cut short: No space left on device\n",
        recorder.output.toString());
  }

  @Test
  void aHostAttachesByName() throws Exception {
    String name = UUID.randomUUID().toString();
    try (HostSession session = HostSession.listen(name, HostObserver.DEBUGGING, recorder);
        AttachedHost attached = AttachedHost.start(name, shell("\"$0\" launches; exit 3"))) {
      HostException taken =
          assertThrows(
              HostException.class,
              () -> HostSession.listen(name, HostObserver.DEBUGGING, recorder));
      assertTrue(taken.getMessage().contains("already waiting"));
      assertEquals(3, attached.waitFor().code());
      assertEquals(new HostExit(3, true), session.waitFor());
      assertEquals(3, session.trace().page("NDRange", false, 0, 0).matching());
    }
    assertThrows(
        HostException.class, () -> HostSession.listen("../up", HostObserver.DEBUGGING, recorder));
  }

  @Test
  void aHostThatLosesCldbGetsErrorsAndIsToldWhy() throws Exception {
    String name = UUID.randomUUID().toString();
    Path said = folder.resolve("said");
    HostSession session = HostSession.listen(name, HostObserver.PLAIN, recorder);
    try (AttachedHost attached =
        AttachedHost.start(name, shell("\"$0\" outlives_cldb > said 2>&1"))) {
      while (!Files.exists(said) || Files.size(said) == 0) {
        Thread.sleep(10);
      }
      session.close();
      assertEquals(0, attached.waitFor().code());
    }
    assertTrue(
        Files.readString(said).matches("ready\ncldb: .*lost its connection.*\nsurvived\n"),
        Files.readString(said));
  }
}
