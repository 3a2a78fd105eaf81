package cldb.platform.capabilities;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.platform.report.Version;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import java.nio.ByteBuffer;
import java.util.UUID;

/** What the engine says to the queries that extensions add. */
final class ExtensionAnswers {
  private static final int UUID_BYTES = 16;
  private static final int LUID_BYTES = 8;
  private static final int ACCELERATED_FORMS = 6;
  private static final int LOCAL_ATOMICS_SHIFT = 16;

  private ExtensionAnswers() {}

  /** A device that lacks the extension does not know the query. */
  static byte[] of(DeviceQuery query, Profile profile) {
    Dialect dialect = profile.dialect();
    if (!dialect.has(extensionOf(query))) {
      throw ErrorCode.INVALID_VALUE.quietly();
    }
    return switch (query) {
      case UUID_KHR -> uuid("device " + profile.name());
      case DRIVER_UUID_KHR -> uuid("driver " + Version.current());
      case LUID_VALID_KHR, NODE_MASK_KHR -> Bytes.ints(0);
      case LUID_KHR -> new byte[LUID_BYTES];
      case INTEGER_DOT_PRODUCT_CAPABILITIES_KHR ->
          Bytes.longs(1 | (dialect.has("__opencl_c_integer_dot_product_input_4x8bit") ? 2 : 0));
      case SINGLE_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics(dialect, "fp32");
      case DOUBLE_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics(dialect, "fp64");
      case HALF_FP_ATOMIC_CAPABILITIES_EXT -> floatAtomics(dialect, "fp16");
      default -> Bytes.ints(new int[ACCELERATED_FORMS]);
    };
  }

  private static String extensionOf(DeviceQuery query) {
    return switch (query) {
      case UUID_KHR, DRIVER_UUID_KHR, LUID_VALID_KHR, LUID_KHR, NODE_MASK_KHR ->
          "cl_khr_device_uuid";
      case INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
          INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR,
          INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4X8BIT_PACKED_KHR ->
          "cl_khr_integer_dot_product";
      case SINGLE_FP_ATOMIC_CAPABILITIES_EXT,
          DOUBLE_FP_ATOMIC_CAPABILITIES_EXT,
          HALF_FP_ATOMIC_CAPABILITIES_EXT ->
          "cl_ext_float_atomics";
      default -> throw new IllegalArgumentException(query + " is the API's to answer");
    };
  }

  /** The same in every run. */
  private static byte[] uuid(String name) {
    UUID id = UUID.nameUUIDFromBytes(("cldb " + name).getBytes(UTF_8));
    return ByteBuffer.allocate(UUID_BYTES)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .array();
  }

  private static byte[] floatAtomics(Dialect dialect, String type) {
    String start = Dialect.FEATURE + "ext_" + type;
    return Bytes.longs(
        operations(dialect, start + "_global")
            | operations(dialect, start + "_local") << LOCAL_ATOMICS_SHIFT);
  }

  private static long operations(Dialect dialect, String start) {
    return (dialect.has(start + "_atomic_add") ? 2 : 0)
        | (dialect.has(start + "_atomic_min_max") ? 4 : 0);
  }
}
