package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.Motion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Any breakpoint is refused, or is compiled into the kernel, which then stops or ends. The lines of
 * an input are the condition, the hit condition and the log message.
 */
record ConditionTarget(StoppedKernel kernel) implements FuzzTarget {
  @Override
  public List<byte[]> seeds() throws IOException {
    List<String> seeds = new ArrayList<>(Examples.lines("expressions.txt"));
    seeds.replaceAll(expression -> "id > 3 && " + expression);
    seeds.addAll(List.of("@(5)\n>=1", "id\n%2\nid is {id}, \\{ {wide.lo}", "\n3\n{out[9]}"));
    return Examples.bytes(seeds);
  }

  @Override
  public List<String> words() throws IOException {
    return kernel.words();
  }

  @Override
  public boolean accepts(byte[] input) {
    String[] lines = (new String(input, UTF_8) + "\n\n").split("\n", -1);
    var request =
        new BreakpointRequest(
            kernel.line(), lines[0], lines[1], lines[2], BreakpointRequest.Mode.ANY_WORK_ITEM);
    if (!kernel.setBreakpoints(List.of(request)).getFirst().verified()) {
      return false;
    }
    kernel.move(Motion.Simple.CONTINUE);
    kernel.restart();
    return true;
  }

  @Override
  public void close() {
    kernel.close();
  }
}
