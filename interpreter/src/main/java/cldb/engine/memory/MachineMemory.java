package cldb.engine.memory;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Refuses what cannot fit, since Linux would grant it and then kill the process. */
final class MachineMemory {
  /** Asking the system takes some 20 ms at first, which ordinary buffers should not pay. */
  private static final long SURELY_FITS = 1L << 30;

  private MachineMemory() {}

  static void require(long size) {
    if (size <= SURELY_FITS) {
      return;
    }
    long total =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    if (size > total / 4 * 3) {
      throw new ResourceException(
          "there is not enough memory for " + size + " bytes; the machine has " + total);
    }
  }
}
