package cldb.platform.system;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Real devices on Linux and macOS. */
final class UnixDevices implements DeviceSupport {
  private static final boolean IS_LINUX = System.getProperty("os.name").equals("Linux");
  private static final int STANDARD_OUTPUT = 1;

  /**
   * Linux's HUP, INT, QUIT, ILL, ABRT, BUS, SEGV, USR2, TERM and XFSZ. SIGFPE is left to PoCL,
   * which skips a kernel's division by zero with it and passes on any other.
   */
  private static final List<Integer> KEPT_SIGNALS = List.of(1, 2, 3, 4, 6, 7, 11, 12, 15, 25);

  /** HUP, INT and QUIT, which a terminal sends to every process that cldb has started. */
  private static final List<Integer> TERMINAL_SIGNALS = List.of(1, 2, 3);

  @Override
  public String loader() {
    return IS_LINUX ? "libOpenCL.so.1" : "/System/Library/Frameworks/OpenCL.framework/OpenCL";
  }

  @Override
  public String howToInstallLoader() {
    return "install it, on Debian or Ubuntu with 'apt install ocl-icd-libopencl1'";
  }

  @Override
  public boolean canDivertOwnOutput() {
    return true;
  }

  /** Drivers write straight to descriptor 1, so the real output moves to a duplicate of it. */
  @Override
  public Diversion divertOutput(Path file) throws IOException {
    return new MovedOutput(Libc.redirect(STANDARD_OUTPUT, file));
  }

  @Override
  public void flushOutput() {
    Libc.flushStreams();
  }

  /**
   * Drivers built on LLVM put their own handlers in place, and the JVM needs SIGSEGV for null
   * checks and SIGUSR2 to suspend threads.
   */
  @Override
  public <T> T keepingSignalHandlers(Supplier<T> driverCall) {
    List<Runnable> restorers =
        IS_LINUX ? KEPT_SIGNALS.stream().map(Libc::saveSignalAction).toList() : List.of();
    try {
      return driverCall.get();
    } finally {
      restorers.forEach(Runnable::run);
    }
  }

  @Override
  public void ignoreTerminal() {
    TERMINAL_SIGNALS.forEach(Libc::ignoreSignal);
  }

  @Override
  public void exitAtOnce() {
    Libc.exitAtOnce();
  }

  private static final class MovedOutput extends OutputStream implements Diversion {
    private final int descriptor;

    MovedOutput(int descriptor) {
      this.descriptor = descriptor;
    }

    @Override
    public OutputStream original() {
      return this;
    }

    @Override
    public Redirect forDeviceProcess() {
      return Redirect.INHERIT;
    }

    @Override
    public Runnable suspend() {
      return Libc.lend(descriptor, STANDARD_OUTPUT);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      Libc.writeAll(descriptor, bytes, offset, length);
    }
  }
}
