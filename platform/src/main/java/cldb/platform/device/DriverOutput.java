package cldb.platform.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes what drivers print away from standard output, where it would break a protocol or miss the
 * host.
 *
 * <p>Drivers write a kernel's {@code printf} straight to file descriptor 1. So before the first one
 * is loaded, the real output moves to a duplicate of that descriptor, and the descriptor itself to
 * a nameless file, which is emptied as each launch ends. A process that uses no device pays nothing
 * for this.
 */
public final class DriverOutput {
  private static final int STANDARD_OUTPUT = 1;
  private static final int PIECE_BYTES = 1 << 20;
  private static final Object LOCK = new Object();

  private record Diversion(int original, RandomAccessFile printed) {}

  private static volatile @Nullable Consumer<byte[]> listener;
  private static volatile @Nullable Diversion diversion;

  private DriverOutput() {}

  /**
   * Returns the process's standard output, which from now on no driver can write to.
   *
   * @param printed gets what drivers have printed, before each launch on a device returns
   */
  public static OutputStream protectStandardOutput(Consumer<String> printed) {
    collect(bytes -> printed.accept(new String(bytes, UTF_8)));
    return new ProtocolStream();
  }

  /** Gives {@code printed} what drivers have printed, before each launch on a device returns. */
  public static void collect(Consumer<byte[]> printed) {
    listener = printed;
  }

  /** Puts the real standard output back, for a child to inherit, until the result is run. */
  public static Runnable suspend() {
    Diversion current = diversion;
    return current == null ? () -> {} : Libc.lend(current.original(), STANDARD_OUTPUT);
  }

  static void divertIfProtected() {
    synchronized (LOCK) {
      if (listener == null || diversion != null) {
        return;
      }
      try {
        Path file = Files.createTempFile("cldb-", ".out");
        try {
          var printed = new RandomAccessFile(file.toFile(), "rw");
          diversion = new Diversion(Libc.redirect(STANDARD_OUTPUT, file), printed);
        } finally {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw Devices.unavailable("cannot set the device's output aside: " + FileErrors.reason(e));
      }
    }
  }

  /** Passes on what drivers have printed since the last call. */
  static void forward() {
    Diversion current = diversion;
    Consumer<byte[]> sink = listener;
    if (current == null || sink == null) {
      return;
    }
    RandomAccessFile file = current.printed();
    synchronized (file) {
      try {
        byte[] piece = new byte[(int) Math.min(file.length(), PIECE_BYTES)];
        if (piece.length == 0) {
          return;
        }
        file.seek(0);
        for (int count; (count = file.read(piece)) > 0; ) {
          sink.accept(Arrays.copyOf(piece, count));
        }
        file.setLength(0);
      } catch (IOException e) {
        throw Devices.unavailable("cannot read the device's output: " + FileErrors.reason(e));
      }
    }
  }

  private static final class ProtocolStream extends OutputStream {
    private final OutputStream direct = new FileOutputStream(FileDescriptor.out);

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      synchronized (LOCK) {
        Diversion current = diversion;
        if (current == null) {
          direct.write(bytes, offset, length);
        } else {
          Libc.writeAll(current.original(), bytes, offset, length);
        }
      }
    }
  }
}
