package cldb.platform.capabilities;

import cldb.engine.PlayedLimits;
import cldb.engine.StatedLimits;
import cldb.engine.memory.NdRange;
import cldb.frontend.profile.Answers;
import cldb.platform.spec.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query that a profile may answer. The others depend on what cldb can do, or follow from the
 * profile's other parts.
 *
 * @param code its {@code cl_device_info}, or 0 if it is not asked of a device
 */
public record ProfileQuery(String name, int code, Form form) {
  /** By name, in the order of a saved profile. */
  public static final Map<String, ProfileQuery> ALL = table();

  /** The least number that makes sense. */
  public long least() {
    return switch (name) {
      case PlayedLimits.GROUP_SIZE,
          PlayedLimits.KERNEL_GROUP_SIZE,
          PlayedLimits.ITEM_SIZES,
          "CL_DEVICE_TYPE",
          "CL_DEVICE_MAX_COMPUTE_UNITS" ->
          1;
      case "CL_DEVICE_MEM_BASE_ADDR_ALIGN" -> Byte.SIZE;
      default -> 0;
    };
  }

  /** The largest number that the engine can live up to. */
  public long greatest() {
    return switch (name) {
      case PlayedLimits.GROUP_SIZE,
          PlayedLimits.KERNEL_GROUP_SIZE,
          PlayedLimits.REQUIRED_GROUP_SIZE,
          PlayedLimits.ITEM_SIZES ->
          NdRange.MAX_GROUP_SIZE;
      case PlayedLimits.LOCAL_MEMORY -> StatedLimits.MAX_GROUP_MEMORY;
      default -> form.greatest();
    };
  }

  /** What a profile says to the device query with this number, if anything. */
  static byte @Nullable [] answer(Answers answers, long code) {
    if (code == 0 || (answers.texts().isEmpty() && answers.numbers().isEmpty())) {
      return null;
    }
    for (ProfileQuery query : ALL.values()) {
      if (query.code == code) {
        String text = answers.texts().get(query.name);
        List<Long> numbers = answers.numbers().get(query.name);
        return text != null
            ? Bytes.text(text)
            : numbers == null ? null : query.form.encode(numbers);
      }
    }
    return null;
  }

  private static Map<String, ProfileQuery> table() {
    Map<String, ProfileQuery> all = new LinkedHashMap<>();
    for (String name : List.of("CL_PLATFORM_NAME", "CL_PLATFORM_VENDOR", "CL_PLATFORM_VERSION")) {
      all.put(name, new ProfileQuery(name, 0, Form.TEXT));
    }
    for (DeviceQuery query : DeviceQuery.values()) {
      Form form = formOf(query);
      if (form != null) {
        all.put(query.spelling(), new ProfileQuery(query.spelling(), query.code, form));
      }
    }
    for (VendorQuery query : VendorQuery.values()) {
      String name = "CL_DEVICE_" + query;
      all.put(name, new ProfileQuery(name, query.code, query.form));
    }
    all.put(
        PlayedLimits.KERNEL_GROUP_SIZE,
        new ProfileQuery(PlayedLimits.KERNEL_GROUP_SIZE, 0, Form.LONG));
    return all;
  }

  private static @Nullable Form formOf(DeviceQuery query) {
    return switch (query) {
      case NAME, VENDOR, DRIVER_VERSION, VERSION, OPENCL_C_VERSION -> Form.TEXT;
      case MAX_WORK_ITEM_SIZES -> Form.LONGS;
      case TYPE,
          MAX_WORK_GROUP_SIZE,
          MAX_MEM_ALLOC_SIZE,
          IMAGE2D_MAX_WIDTH,
          IMAGE2D_MAX_HEIGHT,
          IMAGE3D_MAX_WIDTH,
          IMAGE3D_MAX_HEIGHT,
          IMAGE3D_MAX_DEPTH,
          IMAGE_MAX_BUFFER_SIZE,
          IMAGE_MAX_ARRAY_SIZE,
          MAX_PARAMETER_SIZE,
          GLOBAL_MEM_CACHE_SIZE,
          GLOBAL_MEM_SIZE,
          MAX_CONSTANT_BUFFER_SIZE,
          LOCAL_MEM_SIZE,
          PRINTF_BUFFER_SIZE,
          MAX_GLOBAL_VARIABLE_SIZE,
          GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
          SVM_CAPABILITIES,
          ATOMIC_MEMORY_CAPABILITIES,
          ATOMIC_FENCE_CAPABILITIES ->
          Form.LONG;
      case VENDOR_ID,
          MAX_COMPUTE_UNITS,
          MAX_CLOCK_FREQUENCY,
          MAX_READ_IMAGE_ARGS,
          MAX_WRITE_IMAGE_ARGS,
          MAX_READ_WRITE_IMAGE_ARGS,
          MAX_SAMPLERS,
          MEM_BASE_ADDR_ALIGN,
          GLOBAL_MEM_CACHE_TYPE,
          GLOBAL_MEM_CACHELINE_SIZE,
          MAX_CONSTANT_ARGS,
          LOCAL_MEM_TYPE,
          ERROR_CORRECTION_SUPPORT,
          NON_UNIFORM_WORK_GROUP_SUPPORT ->
          Form.INT;
      default -> query.name().contains("_VECTOR_WIDTH_") ? Form.INT : null;
    };
  }
}
