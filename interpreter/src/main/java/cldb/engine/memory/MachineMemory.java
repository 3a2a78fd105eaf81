package cldb.engine.memory;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes of all open buffers and refuses what cannot fit, since Linux would grant it and
 * then kill the process.
 */
public final class MachineMemory {
  /** Asking the system takes some 20 ms at first, which ordinary buffers should not pay. */
  private static final long SURELY_FITS = 1L << 30;

  private static final AtomicLong TAKEN = new AtomicLong();

  private static final class Total {
    static final long BYTES =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  private MachineMemory() {}

  /** What buffers may take together. The rest is for the history, the heap and the host. */
  public static long limit() {
    return Total.BYTES / 4 * 3;
  }

  /** Throws {@link ResourceException} when there is too little left. */
  public static void take(long size) {
    TAKEN.updateAndGet(
        taken -> {
          if (size > SURELY_FITS - taken && size > limit() - taken) {
            String others = taken == 0 ? "" : ", and other buffers take " + taken;
            throw new ResourceException(
                "there is not enough memory for %d bytes; the machine has %d%s"
                    .formatted(size, Total.BYTES, others));
          }
          return taken + size;
        });
  }

  public static void giveBack(long size) {
    TAKEN.addAndGet(-size);
  }
}
