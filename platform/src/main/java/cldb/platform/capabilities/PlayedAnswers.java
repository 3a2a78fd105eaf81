package cldb.platform.capabilities;

import static cldb.platform.spec.Bytes.bool;
import static cldb.platform.spec.Bytes.ints;
import static cldb.platform.spec.Bytes.longs;

import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.platform.spec.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * What the engine says as it plays a profile: the device's answer, as far as it is true of cldb.
 */
final class PlayedAnswers {
  private PlayedAnswers() {}

  static byte[] of(DeviceQuery query, Profile profile) {
    Dialect dialect = profile.dialect();
    byte[] stated = ProfileQuery.answer(profile.answers(), query.code);
    if (stated != null) {
      return withinReach(query, stated, profile);
    }
    return switch (query) {
      case HALF_FP_CONFIG -> onlyIf(dialect.has("cl_khr_fp16"), query, profile);
      case DOUBLE_FP_CONFIG -> onlyIf(dialect.has("cl_khr_fp64"), query, profile);
      case MAX_NUM_SUB_GROUPS -> onlyIf(dialect.hasSubGroups(), query, profile);
      case GENERIC_ADDRESS_SPACE_SUPPORT -> bool(dialect.has("__opencl_c_generic_address_space"));
      case WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT ->
          bool(dialect.has("__opencl_c_work_group_collective_functions"));
      default -> DeviceAnswers.ofEngine(query, profile);
    };
  }

  /** The answer to a vendor's own query, if the profile has one. */
  static byte @Nullable [] ofVendor(long code, Profile profile) {
    byte[] stated = ProfileQuery.answer(profile.answers(), code);
    boolean asksWidth =
        code == VendorQuery.WARP_SIZE_NV.code || code == VendorQuery.WAVEFRONT_WIDTH_AMD.code;
    return stated != null && asksWidth ? ints(profile.subGroupSize()) : stated;
  }

  private static byte[] withinReach(DeviceQuery query, byte[] stated, Profile profile) {
    return switch (query) {
      case GLOBAL_MEM_SIZE,
          MAX_MEM_ALLOC_SIZE,
          MAX_GLOBAL_VARIABLE_SIZE,
          GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE ->
          longs(Math.min(Bytes.number(stated), own(query, profile)));
      // The engine needs its own alignment, which is the least that OpenCL allows.
      case MEM_BASE_ADDR_ALIGN -> ints((int) Math.max(Bytes.number(stated), own(query, profile)));
      case SVM_CAPABILITIES -> longs(Bytes.number(stated) & own(query, profile));
      case VERSION, OPENCL_C_VERSION -> Bytes.text(version(Bytes.string(stated)));
      default -> stated;
    };
  }

  /** Version 2 promises pipes and queues on the device, which version 3 made optional. */
  static String version(String stated) {
    return stated
        .replaceFirst("^OpenCL 2\\.\\d", "OpenCL 3.0")
        .replaceFirst("^OpenCL C 2\\.\\d", "OpenCL C 1.2");
  }

  private static long own(DeviceQuery query, Profile profile) {
    return Bytes.number(DeviceAnswers.ofEngine(query, profile));
  }

  private static byte[] onlyIf(boolean present, DeviceQuery query, Profile profile) {
    byte[] own = DeviceAnswers.ofEngine(query, profile);
    return present ? own : new byte[own.length];
  }
}
