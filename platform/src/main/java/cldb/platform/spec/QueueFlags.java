package cldb.platform.spec;

import java.util.List;

/** The bits of {@code cl_command_queue_properties}. */
public final class QueueFlags {
  public static final long OUT_OF_ORDER = 1;
  public static final long PROFILING = 1 << 1;
  public static final long ON_DEVICE = 1 << 2;
  public static final long ON_DEVICE_DEFAULT = 1 << 3;

  public static final Flags NAMES =
      new Flags(
          "CL_QUEUE_",
          List.of(
              "OUT_OF_ORDER_EXEC_MODE_ENABLE",
              "PROFILING_ENABLE",
              "ON_DEVICE",
              "ON_DEVICE_DEFAULT"));

  private QueueFlags() {}
}
