package cldb.debugger.session;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/**
 * Joins what a kernel prints. One by one, each line would be a round trip to the host, during which
 * a pause has to wait, and an event for the editor.
 */
final class PrintBuffer {
  private static final int FULL_BYTES = 16 << 10;

  private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
  private final Consumer<byte[]> out;
  private boolean muted;

  PrintBuffer(Consumer<byte[]> out) {
    this.out = out;
  }

  /** Drops what is printed, while a launch repeats what it has printed already. */
  synchronized void setMuted(boolean muted) {
    this.muted = muted;
  }

  synchronized void print(byte[] text) {
    if (muted) {
      return;
    }
    waiting.writeBytes(text);
    if (waiting.size() >= FULL_BYTES) {
      flush();
    }
  }

  synchronized void flush() {
    if (waiting.size() > 0) {
      byte[] text = waiting.toByteArray();
      waiting.reset();
      out.accept(text);
    }
  }
}
