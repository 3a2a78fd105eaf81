package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Value;
import java.io.IOException;
import java.util.List;

/** Any text in the console gives completions, and a value that can be shown or an error. */
record ExpressionTarget(StoppedKernel kernel) implements FuzzTarget {
  private static final int SHOWN_ELEMENTS = 2;

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.bytes(Examples.lines("expressions.txt"));
  }

  @Override
  public List<String> words() throws IOException {
    return kernel.words();
  }

  @Override
  public boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    CallFrame frame = kernel.debugger.stop().frames().getFirst();
    frame.complete(text);
    try {
      Value value = frame.execute(text);
      show(value);
      value.members().forEach(ExpressionTarget::show);
      value.elements(0, SHOWN_ELEMENTS).forEach(ExpressionTarget::show);
      return true;
    } catch (DebugException _) {
      return false;
    }
  }

  private static void show(Value value) {
    value.type();
    value.address();
    value.place();
    value.text(Value.Radix.DECIMAL);
    value.text(Value.Radix.HEXADECIMAL);
  }

  @Override
  public void close() {
    kernel.close();
  }
}
