package cldb.platform.capabilities;

import static cldb.engine.StatedLimits.GROUP_SIZE;
import static cldb.engine.StatedLimits.LOCAL_MEMORY;
import static cldb.platform.spec.Bytes.bool;
import static cldb.platform.spec.Bytes.ints;
import static cldb.platform.spec.Bytes.longs;
import static cldb.platform.spec.Bytes.text;

import cldb.engine.StatedLimits;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.MachineMemory;
import cldb.frontend.options.LanguageSupport;
import cldb.frontend.profile.Profile;
import cldb.platform.report.Version;
import cldb.platform.spec.DeviceTypes;
import cldb.platform.spec.QueueFlags;
import cldb.platform.spec.SvmCapabilities;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What cldb says of its device. */
final class DeviceAnswers {
  /** Denormals, infinities and NaN, three roundings and fma. */
  private static final long IEEE_754 = 0x3f;

  private static final long CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7;
  private static final long EVERY_ORDER_AND_SCOPE = 0x7f;
  private static final long WORK_ITEM_SCOPE = 1 << 3;

  private DeviceAnswers() {}

  /** An answer that depends on cldb's API, and so holds for a real device too; else null. */
  static byte @Nullable [] ofApi(DeviceQuery query) {
    return switch (query) {
      case PROFILING_TIMER_RESOLUTION, EXECUTION_CAPABILITIES -> longs(1);
      case QUEUE_ON_HOST_PROPERTIES -> longs(QueueFlags.OUT_OF_ORDER | QueueFlags.PROFILING);
      case BUILT_IN_KERNELS, IL_VERSION -> text("");
      case PARENT_DEVICE,
          PARTITION_PROPERTIES,
          PARTITION_AFFINITY_DOMAIN,
          PARTITION_TYPE,
          QUEUE_ON_DEVICE_PROPERTIES,
          DEVICE_ENQUEUE_CAPABILITIES ->
          longs(0);
      case PARTITION_MAX_SUB_DEVICES,
          QUEUE_ON_DEVICE_PREFERRED_SIZE,
          QUEUE_ON_DEVICE_MAX_SIZE,
          MAX_ON_DEVICE_QUEUES,
          MAX_ON_DEVICE_EVENTS,
          MAX_PIPE_ARGS,
          PIPE_MAX_ACTIVE_RESERVATIONS,
          PIPE_MAX_PACKET_SIZE ->
          ints(0);
      case REFERENCE_COUNT -> ints(1);
      case ILS_WITH_VERSION, BUILT_IN_KERNELS_WITH_VERSION -> new byte[0];
      case PIPE_SUPPORT -> bool(false);
      default -> null;
    };
  }

  /** The answer to any other query, when the device is the engine. */
  static byte[] ofEngine(DeviceQuery query, Profile profile) {
    return switch (query) {
      case TYPE -> longs(DeviceTypes.GPU);
      case VENDOR_ID,
          PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
          PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
          PREFERRED_LOCAL_ATOMIC_ALIGNMENT ->
          ints(0);
      case MAX_COMPUTE_UNITS -> ints(Runtime.getRuntime().availableProcessors());
      case MAX_WORK_ITEM_DIMENSIONS -> ints(3);
      case MAX_WORK_GROUP_SIZE -> longs(GROUP_SIZE);
      case MAX_WORK_ITEM_SIZES -> longs(GROUP_SIZE, GROUP_SIZE, GROUP_SIZE);
      case PREFERRED_VECTOR_WIDTH_CHAR,
          PREFERRED_VECTOR_WIDTH_SHORT,
          PREFERRED_VECTOR_WIDTH_INT,
          PREFERRED_VECTOR_WIDTH_LONG,
          PREFERRED_VECTOR_WIDTH_FLOAT,
          PREFERRED_VECTOR_WIDTH_DOUBLE,
          LOCAL_MEM_TYPE,
          PREFERRED_VECTOR_WIDTH_HALF,
          NATIVE_VECTOR_WIDTH_CHAR,
          NATIVE_VECTOR_WIDTH_SHORT,
          NATIVE_VECTOR_WIDTH_INT,
          NATIVE_VECTOR_WIDTH_LONG,
          NATIVE_VECTOR_WIDTH_FLOAT,
          NATIVE_VECTOR_WIDTH_DOUBLE,
          NATIVE_VECTOR_WIDTH_HALF ->
          ints(1);
      case MAX_CLOCK_FREQUENCY -> ints(1000);
      case ADDRESS_BITS,
          MAX_WRITE_IMAGE_ARGS,
          GLOBAL_MEM_CACHELINE_SIZE,
          MAX_CONSTANT_ARGS,
          MAX_READ_WRITE_IMAGE_ARGS ->
          ints(64);
      case IMAGE_PITCH_ALIGNMENT, IMAGE_BASE_ADDRESS_ALIGNMENT ->
          ints(profile.dialect().has("cl_khr_image2d_from_buffer") ? 1 : 0);
      case MAX_READ_IMAGE_ARGS -> ints(128);
      case MAX_MEM_ALLOC_SIZE -> longs(MachineMemory.limit() / 2);
      case IMAGE2D_MAX_WIDTH, IMAGE2D_MAX_HEIGHT -> longs(16384);
      case IMAGE3D_MAX_WIDTH, IMAGE3D_MAX_HEIGHT, IMAGE3D_MAX_DEPTH, IMAGE_MAX_ARRAY_SIZE ->
          longs(2048);
      case IMAGE_SUPPORT,
          ENDIAN_LITTLE,
          AVAILABLE,
          COMPILER_AVAILABLE,
          LINKER_AVAILABLE,
          PREFERRED_INTEROP_USER_SYNC,
          NON_UNIFORM_WORK_GROUP_SUPPORT,
          WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
          GENERIC_ADDRESS_SPACE_SUPPORT ->
          bool(true);
      case SVM_CAPABILITIES -> longs(SvmCapabilities.OF_ENGINE);
      case MAX_PARAMETER_SIZE -> longs(4096);
      case MAX_SAMPLERS -> ints(16);
      case MEM_BASE_ADDR_ALIGN -> ints(Buffer.ALIGNMENT * Byte.SIZE);
      case MIN_DATA_TYPE_ALIGN_SIZE -> ints(Buffer.ALIGNMENT);
      case SINGLE_FP_CONFIG -> longs(IEEE_754 | CORRECTLY_ROUNDED_DIVIDE_SQRT);
      case GLOBAL_MEM_CACHE_TYPE -> ints(2);
      case GLOBAL_MEM_CACHE_SIZE, PRINTF_BUFFER_SIZE -> longs(1 << 20);
      case GLOBAL_MEM_SIZE -> longs(MachineMemory.limit());
      case MAX_CONSTANT_BUFFER_SIZE,
          MAX_GLOBAL_VARIABLE_SIZE,
          GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE ->
          longs(64 << 20);
      case LOCAL_MEM_SIZE -> longs(LOCAL_MEMORY);
      case ERROR_CORRECTION_SUPPORT, HOST_UNIFIED_MEMORY, SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS ->
          bool(false);
      case NAME -> text("cldb debugger");
      case VENDOR -> PlatformQuery.VENDOR.answer();
      case DRIVER_VERSION -> text(Version.current());
      case PROFILE -> PlatformQuery.PROFILE.answer();
      case VERSION -> PlatformQuery.VERSION.answer();
      case EXTENSIONS -> text(String.join(" ", profile.dialect().extensions()));
      case DOUBLE_FP_CONFIG, HALF_FP_CONFIG -> longs(IEEE_754);
      case OPENCL_C_VERSION -> text("OpenCL C 1.2 cldb");
      case IMAGE_MAX_BUFFER_SIZE -> longs(1 << 27);
      case MAX_NUM_SUB_GROUPS ->
          ints(Math.ceilDiv(StatedLimits.GROUP_SIZE, profile.subGroupSize()));
      case SUB_GROUP_SIZES_INTEL ->
          longs(LongStream.of(8, 16, 32, profile.subGroupSize()).sorted().distinct().toArray());
      case NUMERIC_VERSION -> PlatformQuery.NUMERIC_VERSION.answer();
      case EXTENSIONS_WITH_VERSION -> NameVersions.ofExtensions(profile.dialect().extensions());
      case ATOMIC_MEMORY_CAPABILITIES -> longs(EVERY_ORDER_AND_SCOPE & ~WORK_ITEM_SCOPE);
      case ATOMIC_FENCE_CAPABILITIES -> longs(EVERY_ORDER_AND_SCOPE);
      case OPENCL_C_ALL_VERSIONS -> NameVersions.encode("OpenCL C", LanguageSupport.VERSIONS);
      case PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> longs(profile.subGroupSize());
      case OPENCL_C_FEATURES -> NameVersions.encode(profile.dialect().features(), 300);
      case LATEST_CONFORMANCE_VERSION_PASSED -> text("v0000-01-01-00");
      default -> ExtensionAnswers.of(query, profile);
    };
  }
}
