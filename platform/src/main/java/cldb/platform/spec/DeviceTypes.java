package cldb.platform.spec;

import java.util.List;

/** The bits of {@code cl_device_type}. */
public final class DeviceTypes {
  public static final long DEFAULT = 1;
  public static final long CPU = 1 << 1;
  public static final long GPU = 1 << 2;

  private static final long ALL = 0xffff_ffffL;
  private static final Flags NAMES =
      new Flags("CL_DEVICE_TYPE_", List.of("DEFAULT", "CPU", "GPU", "ACCELERATOR", "CUSTOM"));

  private DeviceTypes() {}

  /** Whether a host may ask for these types. */
  public static boolean areValid(long types) {
    return types != 0 && ((types & ALL) == ALL || (types & ~NAMES.known()) == 0);
  }

  /** The types as a host would write them. */
  public static String spell(long types) {
    return types == ALL ? "CL_DEVICE_TYPE_ALL" : NAMES.spell(types);
  }
}
