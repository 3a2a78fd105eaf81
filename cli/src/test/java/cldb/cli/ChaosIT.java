package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host sees under {@code --chaos}. */
class ChaosIT {
  private static final String HOST =
      """
      import threading
      import numpy as np
      import pyopencl as cl

      context = cl.create_some_context(interactive=False)
      queues = [cl.CommandQueue(context) for _ in range(6)]
      program = cl.Program(context, '''
        kernel void sign(global long *log, int who) { *log = *log * 10 + who; }
        kernel void show(global int *fresh) { printf("new %d\\\\n", *fresh); }''').build()
      sign = cl.Kernel(program, "sign")
      log = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(1, np.int64))
      for who, queue in enumerate(queues, 1):
          sign(queue, (1,), None, log, np.int32(who))
      for queue in reversed(queues):
          queue.finish()
      order = np.zeros(1, np.int64)
      read = cl.enqueue_copy(queues[0], order, log, is_blocking=False)
      cl.Kernel(program, "show")(queues[1], (1,), None, cl.Buffer(context, 0, 4)).wait()
      early = order[0]
      while read.command_execution_status > 0:
          pass
      called = threading.Event()
      marker = cl.enqueue_marker(queues[2])
      marker.set_callback(cl.command_execution_status.COMPLETE, lambda _: called.set())
      called.wait()
      print("early", early, "order", order[0])
      """;

  @TempDir Path folder;

  private String run(String options) throws Exception {
    Files.writeString(folder.resolve("host.py"), HOST);
    Transcript host =
        Transcript.ofShell(folder, "cldb exec " + options + " -- /usr/bin/python3 host.py");
    assertThat(host.exitCode()).as(host.err()).isZero();
    return host.out();
  }

  @Test
  void theSeedDecidesTheOrderOfCommandsAndWhatNewMemoryHolds() throws Exception {
    String first = run("--chaos 1 --record run");
    assertThat(first).containsPattern("new -?[1-9]").containsPattern("early 0 order [1-6]{6}");
    assertThat(run("--chaos 1")).isEqualTo(first);
    assertThat(run("--chaos 2").lines())
        .hasSize(2)
        .doesNotContainAnyElementsOf(first.lines().toList());

    String printed = first.lines().filter(line -> line.startsWith("new")).findFirst().orElseThrow();
    assertThat(Transcript.of("run", folder.resolve("run")).out()).contains(printed);
  }

  @Test
  void aRealDeviceCannotBeShuffled() {
    assertThat(Transcript.of("exec", "--chaos", 1, "--device", "cpu", "--", "true").err())
        .contains("take no --device");
  }
}
