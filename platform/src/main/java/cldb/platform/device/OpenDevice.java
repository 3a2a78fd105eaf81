package cldb.platform.device;

import cldb.platform.executor.RealDevice;

/** A device that is in use. */
public interface OpenDevice extends RealDevice, AutoCloseable {
  /**
   * Gives the device back. On a CPU this also ends a kernel that is running; on a GPU it cannot.
   */
  @Override
  void close();
}
