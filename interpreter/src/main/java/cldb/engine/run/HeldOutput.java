package cldb.engine.run;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.Halt;
import java.io.ByteArrayOutputStream;

/** Keeps the prints of a run that may yet be undone. It ends a run that prints too much. */
final class HeldOutput implements LaunchOutput {
  private static final int MAX_BYTES = 16 << 20;

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream(0);

  @Override
  public void print(byte[] text) {
    if (printed.size() > MAX_BYTES) {
      throw new Halt();
    }
    printed.writeBytes(text);
  }

  boolean isEmpty() {
    return printed.size() == 0;
  }

  void releaseTo(LaunchOutput output) {
    if (!isEmpty()) {
      output.print(printed.toByteArray());
    }
  }
}
