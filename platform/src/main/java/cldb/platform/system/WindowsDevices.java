package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Real devices on Windows. */
final class WindowsDevices implements DeviceSupport {
  private static final long THIS_PROCESS = -1;

  /** Loaded when first needed. */
  private static final class Runtimes {
    static final List<Win32> SHARED = List.of(new Win32("ucrtbase.dll"), new Win32("msvcrt.dll"));
  }

  @Override
  public String loader() {
    return "OpenCL.dll";
  }

  @Override
  public String howToInstallLoader() {
    return "it comes with the driver of your GPU";
  }

  /** Each C runtime in a process keeps the standard output that it found when it was loaded. */
  @Override
  public boolean canDivertOwnOutput() {
    return false;
  }

  @Override
  public Diversion divertOutput(Path file) {
    return new OfChildren(
        new FileOutputStream(FileDescriptor.out), Redirect.appendTo(file.toFile()));
  }

  @Override
  public void flushOutput() {
    Runtimes.SHARED.forEach(runtime -> runtime.call("fflush", 0));
  }

  @Override
  public <T> T keepingSignalHandlers(Supplier<T> driverCall) {
    return driverCall.get();
  }

  @Override
  public void ignoreTerminal() {
    KERNEL.call("SetConsoleCtrlHandler", 0, 1);
  }

  @Override
  public void exitAtOnce() {
    KERNEL.call("TerminateProcess", THIS_PROCESS, 0);
  }

  private record OfChildren(OutputStream original, Redirect forDeviceProcess) implements Diversion {
    @Override
    public Runnable suspend() {
      return () -> {};
    }
  }
}
