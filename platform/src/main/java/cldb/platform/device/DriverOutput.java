package cldb.platform.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import cldb.platform.system.DeviceSupport;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.PrivateFolder;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes what drivers print away from standard output, where it would break a protocol or miss the
 * host.
 *
 * <p>Before the first driver is loaded, their output is led to a file, which is emptied as each
 * launch ends. A process that uses no device pays nothing for this.
 */
public final class DriverOutput {
  private static final int PIECE_BYTES = 1 << 20;
  private static final Object LOCK = new Object();
  private static final Object PRINTING = new Object();

  private record Diversion(DeviceSupport.Diversion system, RandomAccessFile printed) {}

  private static volatile @Nullable Consumer<byte[]> listener;
  private static volatile @Nullable Consumer<byte[]> launchListener;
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

  /** Runs a launch on a device, and gives what it prints to {@code printed} instead. */
  public static void collectDuring(Runnable launch, Consumer<byte[]> printed) {
    launchListener = printed;
    try {
      launch.run();
    } finally {
      launchListener = null;
    }
  }

  /** Puts the real standard output back, for a child to inherit, until the result is run. */
  public static Runnable suspend() {
    Diversion current = diversion;
    return current == null ? () -> {} : current.system().suspend();
  }

  static Redirect forDeviceProcess() {
    Diversion current = diversion;
    return current == null ? Redirect.INHERIT : current.system().forDeviceProcess();
  }

  static void divertIfProtected() {
    synchronized (LOCK) {
      if (listener == null || diversion != null) {
        return;
      }
      try (PrivateFolder folder = PrivateFolder.fresh().create()) {
        Path file = folder.path().resolve("printed");
        var printed = new RandomAccessFile(file.toFile(), "rw");
        diversion = new Diversion(OperatingSystem.CURRENT.devices().divertOutput(file), printed);
      } catch (IOException e) {
        throw Devices.unavailable("cannot set the device's output aside: " + FileErrors.reason(e));
      }
    }
  }

  /** Launches that may print take turns, since their text does not tell whose it is. */
  static void forwardAfter(Runnable launch) {
    synchronized (PRINTING) {
      try {
        launch.run();
      } finally {
        forward();
      }
    }
  }

  /** Passes on what drivers have printed since the last call. */
  private static void forward() {
    Diversion current = diversion;
    Consumer<byte[]> sink = Optional.ofNullable(launchListener).orElse(listener);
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
        (current == null ? direct : current.system().original()).write(bytes, offset, length);
      }
    }
  }
}
