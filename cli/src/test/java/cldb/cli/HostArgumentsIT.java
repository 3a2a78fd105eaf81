package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files on a host's command line give reports their places. */
class HostArgumentsIT {
  @TempDir Path folder;

  @Test
  void aKernelFileIsNamedAndSoIsAScriptThatHoldsAKernel() throws Exception {
    Files.createDirectory(folder.resolve("kernels"));
    Files.writeString(
        folder.resolve("kernels/far.cl"), "kernel void k(global int *a) {\n  a[9] = 1;\n}\n");
    Files.writeString(
        folder.resolve("host.py"),
        """
        import sys
        import pyopencl as cl

        INLINE = '''kernel void k(global int *a) {
          a[7] = 2;
        }
        '''
        context = cl.create_some_context(interactive=False)
        queue = cl.CommandQueue(context)
        for text in INLINE, open(sys.argv[1]).read():
            cl.Program(context, text).build().k(queue, (1,), None, cl.Buffer(context, 0, 4)).wait()
        """);
    String command =
        "cldb exec -- env XDG_CACHE_HOME=$PWD/cache /usr/bin/python3 host.py kernels/far.cl";
    for (String from : List.of("source", "PyOpenCL's cached binaries")) {
      assertThat(Transcript.ofShell(folder, command).err())
          .as("built from " + from)
          .contains("host.py:5:3: built as program-1.cl:2:3: error", "far.cl:2:3: error");
    }
  }
}
