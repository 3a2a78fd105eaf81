package cldb.platform.executor;

import java.util.List;

/** A program that a real device has built, compiled or linked. */
public interface DeviceProgram extends AutoCloseable {
  /** The build log, which may be empty. */
  String log();

  /** The names of its kernels. Asked of executables only. */
  List<String> kernelNames();

  /** A new kernel object. */
  DeviceKernel kernel(String name);

  @Override
  void close();
}
