package cldb.platform.api;

import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.capabilities.PlatformQuery;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.DeviceTypes;
import cldb.platform.spec.ErrorCode;
import java.util.Optional;

/** The calls that find the platform and its device, and ask about them. */
final class PlatformCalls {
  private static final int ICD_SUFFIX = 0x0920;

  private static final Codes<PlatformQuery> INFO =
      Codes.of("CL_PLATFORM_", 0x0900, PlatformQuery.values());

  private PlatformCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        0,
        "clGetPlatformIDs(uint num_entries, pointer platforms, pointer num_platforms)",
        call -> listOne(call, "platforms", call.client.platformHandle()));
    table.add(1, "clGetPlatformInfo(handle platform, QUERY)", PlatformCalls::platformInfo);
    table.add(
        2,
        """
        clGetDeviceIDs(handle platform, devicetype device_type, uint num_entries,
            pointer devices, pointer num_devices)
        """,
        PlatformCalls::deviceIds);
    table.add(3, "clGetDeviceInfo(handle device, QUERY)", PlatformCalls::deviceInfo);
    table.add(31, "clUnloadCompiler()", _ -> {});
    table.add(
        100,
        "clUnloadPlatformCompiler(handle platform)",
        call -> requirePlatform(call, "platform", call.get("platform")));
    table.add(
        65, "*clGetExtensionFunctionAddress(text func_name)", PlatformCalls::extensionFunction);
    table.add(
        107,
        "*clGetExtensionFunctionAddressForPlatform(handle platform, text func_name)",
        PlatformCalls::extensionFunction);
    table.add(90, "clRetainDeviceEXT(handle device)", PlatformCalls::requireDevice);
    table.add(91, "clReleaseDeviceEXT(handle device)", PlatformCalls::requireDevice);
    table.add(94, "clRetainDevice(handle device)", PlatformCalls::requireDevice);
    table.add(95, "clReleaseDevice(handle device)", PlatformCalls::requireDevice);
    table.add(
        140,
        "clGetDeviceAndHostTimer(handle device, pointer device_timestamp, pointer host_timestamp)",
        PlatformCalls::timers);
    table.add(141, "clGetHostTimer(handle device, pointer host_timestamp)", PlatformCalls::timers);
  }

  static void requireDevice(Call call) {
    call.client.requireDevice("device", call.get("device"));
  }

  static void requirePlatform(Call call, String what, long handle) {
    if (handle != call.client.platformHandle()) {
      throw ErrorCode.INVALID_PLATFORM.because(
          what + " is " + call.client.describeMisfit(handle, "platform"));
    }
  }

  /** Whether the device answers to the call's {@code device_type}. */
  static boolean matchesDeviceType(Call call) {
    long type = call.get("device_type");
    if (!DeviceTypes.areValid(type)) {
      throw ErrorCode.INVALID_DEVICE_TYPE.because("device_type is " + DeviceTypes.spell(type));
    }
    long own = call.deviceInfo().limit(DeviceQuery.TYPE);
    return (type & (DeviceTypes.DEFAULT | DeviceTypes.CPU | DeviceTypes.GPU | own)) != 0;
  }

  /**
   * Lets the engine be of the call's {@code device_type}. It is not simply both a CPU and a GPU,
   * because hosts compare the type for equality, and pass over a CPU.
   */
  static void takeDevice(Call call) {
    long type = call.get("device_type") & (DeviceTypes.CPU | DeviceTypes.GPU);
    if (Long.bitCount(type) == 1 && call.client.platform.device.real() == null) {
      call.client.takenAs.accumulateAndGet(type, (taken, more) -> taken | more);
    }
  }

  private static void allowPlatform(Call call) {
    if (call.get("platform") != 0) {
      requirePlatform(call, "platform", call.get("platform"));
    }
  }

  private static void requireList(Call call, String list) {
    if (call.get(list) != 0 && call.get("num_entries") == 0) {
      throw ErrorCode.INVALID_VALUE.because("num_entries is 0, but " + list + " is not NULL");
    }
    if (call.get(list) == 0 && call.get("num_" + list) == 0) {
      throw ErrorCode.INVALID_VALUE.because("both " + list + " and num_" + list + " are NULL");
    }
  }

  private static void listOne(Call call, String list, long handle) {
    requireList(call, list);
    call.output(list, call.words(handle));
    call.output("num_" + list, Bytes.ints(1));
  }

  private static void platformInfo(Call call) {
    allowPlatform(call);
    if (call.get("param_name") == ICD_SUFFIX) {
      call.show("param_name", () -> "CL_PLATFORM_ICD_SUFFIX_KHR");
      call.answer(Bytes.text("CLDB"));
      return;
    }
    call.answer(call.deviceInfo().answer(INFO.asked(call)));
  }

  private static void deviceIds(Call call) {
    allowPlatform(call);
    if (!matchesDeviceType(call)) {
      requireList(call, "devices");
      call.output("num_devices", Bytes.ints(0));
      throw ErrorCode.DEVICE_NOT_FOUND.quietly();
    }
    listOne(call, "devices", call.client.deviceHandle());
    // The ICD loader counts the devices of each type, and takes none.
    if (call.get("devices") != 0) {
      takeDevice(call);
    }
  }

  private static void deviceInfo(Call call) {
    requireDevice(call);
    long code = call.get("param_name");
    Optional<DeviceQuery> query = DeviceQuery.of(code);
    query.ifPresent(asked -> call.show("param_name", asked::spelling));
    long takenAs = call.client.takenAs.get();
    call.answer(
        switch (query.orElse(null)) {
          case PLATFORM -> call.words(call.client.platformHandle());
          case DeviceQuery asked when asked == DeviceQuery.TYPE && takenAs != 0 ->
              Bytes.longs(takenAs);
          case SVM_CAPABILITIES -> Bytes.longs(SvmCalls.askedCapabilities(call));
          case null -> call.deviceInfo().answer(code);
          case DeviceQuery asked -> fitted(call, asked, call.deviceInfo().answer(code));
        });
  }

  /** Answers are kept as a 64-bit host gets them. A 32-bit one has smaller sizes, and less room. */
  private static byte[] fitted(Call call, DeviceQuery query, byte[] answer) {
    if (call.wordBytes() == Long.BYTES) {
      return answer;
    }
    return switch (query) {
      case MAX_WORK_GROUP_SIZE,
          MAX_WORK_ITEM_SIZES,
          IMAGE2D_MAX_WIDTH,
          IMAGE2D_MAX_HEIGHT,
          IMAGE3D_MAX_WIDTH,
          IMAGE3D_MAX_HEIGHT,
          IMAGE3D_MAX_DEPTH,
          IMAGE_MAX_BUFFER_SIZE,
          IMAGE_MAX_ARRAY_SIZE,
          MAX_PARAMETER_SIZE,
          PROFILING_TIMER_RESOLUTION,
          PARENT_DEVICE,
          PARTITION_PROPERTIES,
          PARTITION_TYPE,
          PRINTF_BUFFER_SIZE,
          MAX_GLOBAL_VARIABLE_SIZE,
          GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
          PREFERRED_WORK_GROUP_SIZE_MULTIPLE ->
          call.words(Bytes.numbers(answer));
      case MAX_MEM_ALLOC_SIZE -> Bytes.longs(Math.min(Bytes.number(answer), 1L << 31));
      default -> answer;
    };
  }

  private static void extensionFunction(Call call) {
    if (call.function.has("platform")) {
      requirePlatform(call, "platform", call.get("platform"));
    }
    int slot =
        switch (call.textAt(call.get("func_name"))) {
          case "clIcdGetPlatformIDsKHR" -> 0;
          case "clGetKernelSubGroupInfoKHR" -> 136;
          case "clGetKernelSuggestedLocalWorkSizeKHR" ->
              call.deviceInfo().offers(LaunchCommands.SUGGESTED_SIZE) ? 149 : -1;
          default -> -1;
        };
    if (slot >= 0) {
      call.result =
          Bytes.number(
              call.read(
                  call.client.host.dispatchTable() + (long) slot * call.wordBytes(),
                  call.wordBytes()));
    }
  }

  /** The device's clock is the host's monotonic one. */
  private static void timers(Call call) {
    requireDevice(call);
    byte[] now = Bytes.longs(System.nanoTime());
    for (String timestamp : call.function.parameters.subList(1, call.function.parameters.size())) {
      call.write(call.nonNull(timestamp), now);
    }
  }
}
