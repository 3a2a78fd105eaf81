package cldb.platform.capabilities;

import cldb.frontend.profile.Profile;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The limits and features that a host sees: the engine's, or a real device's own. */
public final class DeviceInfo {
  /**
   * Parts of the names of extensions and features that need API calls which cldb does not pass on.
   */
  private static final List<String> NOT_PASSED_ON =
      List.of(
          "_gl_",
          "_egl_",
          "_d3d",
          "_dx9",
          "_va_api",
          "_spir",
          "_il_program",
          "_command_buffer",
          "_from_buffer",
          "_mipmap",
          "_semaphore",
          "_external_",
          "_unified_",
          "_virtual_memory",
          "_fission",
          "_content_size",
          "_create_buffer",
          "_create_command_queue",
          "_hints",
          "_suggested_local",
          "_terminate_context",
          "_pipes",
          "_device_enqueue",
          "_motion_estimation",
          "_accelerator");

  /** Every device has this much, and asking the system takes longer than a small host runs. */
  private static final long SURELY_ALLOWED_BYTES = 32 << 20;

  private final @Nullable RealDevice real;
  private final Profile profile;
  private final Map<DeviceQuery, byte[]> known = new ConcurrentHashMap<>();

  /** Describes a real device, or else the engine as it plays a profile. */
  public DeviceInfo(@Nullable RealDevice real, Profile profile) {
    this.profile = profile;
    this.real = real;
  }

  /** What {@code clGetDeviceInfo} gives for a query's number, which may be a vendor's own. */
  public byte[] answer(long code) {
    Optional<DeviceQuery> query = DeviceQuery.of(code);
    try {
      if (query.isPresent()) {
        return get(query.get());
      }
      byte[] answer = real == null ? PlayedAnswers.ofVendor(code, profile) : real.info((int) code);
      if (answer == null) {
        throw ErrorCode.INVALID_VALUE.quietly();
      }
      return answer;
    } catch (DeviceException e) {
      throw ErrorCode.of(e.code()).quietly();
    }
  }

  /** What {@code clGetPlatformInfo} gives. */
  public byte[] answer(PlatformQuery query) {
    String played = profile.answers().texts().get("CL_PLATFORM_" + query);
    return played == null ? query.answer() : Bytes.text(PlayedAnswers.version(played));
  }

  /** The extensions and optional features that a real device states. */
  public static List<String> extensionsOf(RealDevice device) {
    List<String> names =
        new ArrayList<>(
            List.of(Bytes.string(device.info(DeviceQuery.EXTENSIONS.code)).split("\\s+")));
    try {
      names.addAll(NameVersions.names(device.info(DeviceQuery.OPENCL_C_FEATURES.code)));
    } catch (DeviceException _) {
      // Only OpenCL 3.0 has features.
    }
    names.removeIf(name -> !name.matches("[A-Za-z_]\\w{0,62}"));
    return names;
  }

  /** Whether a host is told of this extension. */
  public boolean offers(String extension) {
    return List.of(Bytes.string(get(DeviceQuery.EXTENSIONS)).split(" ")).contains(extension);
  }

  /** Whether a real device has shared virtual memory, of which a host is not told. */
  public boolean hidesSvm() {
    try {
      return real != null && Bytes.number(real.info(DeviceQuery.SVM_CAPABILITIES.code)) != 0;
    } catch (DeviceException _) {
      return false; // It is older than the query.
    }
  }

  /** The device's name. */
  public String name() {
    return Bytes.string(get(DeviceQuery.NAME));
  }

  /** The answer to a query that gives one number. */
  public long limit(DeviceQuery query) {
    return Bytes.number(get(query));
  }

  /** The most work-items that a group may have in one dimension. */
  public long maxLocalSize(int dimension) {
    return Bytes.numbers(get(DeviceQuery.MAX_WORK_ITEM_SIZES))[dimension];
  }

  /** Whether one buffer or image may have so many bytes. */
  public boolean canAllocate(long size) {
    return size > 0
        && (size <= SURELY_ALLOWED_BYTES || size <= limit(DeviceQuery.MAX_MEM_ALLOC_SIZE));
  }

  private byte[] get(DeviceQuery query) {
    return known.computeIfAbsent(query, this::find);
  }

  private byte[] find(DeviceQuery query) {
    byte[] fixed = DeviceAnswers.ofApi(query);
    if (fixed != null) {
      return fixed;
    }
    if (real == null) {
      return PlayedAnswers.of(query, profile);
    }
    if (query == DeviceQuery.IMAGE_PITCH_ALIGNMENT
        || query == DeviceQuery.IMAGE_BASE_ADDRESS_ALIGNMENT) {
      return Bytes.ints(0); // 2-D images over a buffer are not passed on
    }
    if (query == DeviceQuery.SVM_CAPABILITIES) {
      return Bytes.longs(0); // the device is in another process than the host
    }
    byte[] own = real.info(query.code);
    return switch (query) {
      case EXTENSIONS ->
          Bytes.text(
              Arrays.stream(Bytes.string(own).split(" +"))
                  .filter(DeviceInfo::works)
                  .collect(Collectors.joining(" ")));
      case EXTENSIONS_WITH_VERSION, OPENCL_C_FEATURES ->
          NameVersions.filter(own, DeviceInfo::works);
      case HOST_UNIFIED_MEMORY -> Bytes.bool(false);
      default -> own;
    };
  }

  private static boolean works(String extension) {
    return NOT_PASSED_ON.stream().noneMatch(extension::contains);
  }
}
