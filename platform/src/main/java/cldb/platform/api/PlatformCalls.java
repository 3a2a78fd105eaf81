package cldb.platform.api;

import static cldb.platform.api.Functions.QUERY;

import cldb.platform.objects.Bytes;
import cldb.platform.objects.ErrorCode;
import cldb.platform.objects.Flags;
import cldb.platform.report.Version;
import java.util.List;

/** The calls that find the platform and its device, and ask about them. */
final class PlatformCalls {
  static final String NAME = "cldb";
  static final long TYPE_CPU = 1 << 1;
  static final long TYPE_GPU = 1 << 2;

  private static final long TYPE_DEFAULT = 1;
  private static final long TYPE_ALL = 0xffff_ffffL;
  private static final Flags TYPES =
      new Flags("CL_DEVICE_TYPE_", List.of("DEFAULT", "CPU", "GPU", "ACCELERATOR", "CUSTOM"));
  private static final int ICD_SUFFIX = 0x0920;

  private enum Info {
    PROFILE,
    VERSION,
    NAME,
    VENDOR,
    EXTENSIONS,
    HOST_TIMER_RESOLUTION,
    NUMERIC_VERSION,
    EXTENSIONS_WITH_VERSION
  }

  private static final Codes<Info> INFO = Codes.of("CL_PLATFORM_", 0x0900, Info.values());

  private PlatformCalls() {}

  static void declare(Functions table) {
    table.add(
        0,
        "clGetPlatformIDs(uint num_entries, pointer platforms, pointer num_platforms)",
        call -> listOne(call, "platforms", call.client.platformHandle()));
    table.add(1, "clGetPlatformInfo(handle platform, " + QUERY, PlatformCalls::platformInfo);
    table.add(
        2,
        "clGetDeviceIDs(handle platform, devicetype device_type, uint num_entries, pointer devices,"
            + " pointer num_devices)",
        PlatformCalls::deviceIds);
    table.add(3, "clGetDeviceInfo(handle device, " + QUERY, PlatformCalls::deviceInfo);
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

  static String spellDeviceType(long type) {
    return type == TYPE_ALL ? "CL_DEVICE_TYPE_ALL" : TYPES.spell(type);
  }

  static String version() {
    return "OpenCL 3.0 cldb " + Version.current();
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
    if (type == 0 || ((type & TYPE_ALL) != TYPE_ALL && (type & ~TYPES.known()) != 0)) {
      throw ErrorCode.INVALID_DEVICE_TYPE.because("device_type is " + TYPES.spell(type));
    }
    return (type & (TYPE_DEFAULT | TYPE_CPU | TYPE_GPU | call.client.platform.deviceInfo.type()))
        != 0;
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
    call.output(list, Bytes.longs(handle));
    call.output("num_" + list, Bytes.ints(1));
  }

  private static void platformInfo(Call call) {
    allowPlatform(call);
    if (call.get("param_name") == ICD_SUFFIX) {
      call.show("param_name", () -> "CL_PLATFORM_ICD_SUFFIX_KHR");
      call.answer(Bytes.text("CLDB"));
      return;
    }
    List<String> extensions = List.of("cl_khr_icd");
    call.answer(
        switch (INFO.asked(call)) {
          case PROFILE -> Bytes.text("FULL_PROFILE");
          case VERSION -> Bytes.text(version());
          case NAME, VENDOR -> Bytes.text(NAME);
          case EXTENSIONS -> Bytes.text(String.join(" ", extensions));
          case HOST_TIMER_RESOLUTION -> Bytes.longs(1);
          case NUMERIC_VERSION -> Bytes.ints(NameVersions.number(300));
          case EXTENSIONS_WITH_VERSION -> NameVersions.encode(extensions, 100);
        });
  }

  private static void deviceIds(Call call) {
    allowPlatform(call);
    if (!matchesDeviceType(call)) {
      requireList(call, "devices");
      call.output("num_devices", Bytes.ints(0));
      throw ErrorCode.DEVICE_NOT_FOUND.quietly();
    }
    listOne(call, "devices", call.client.deviceHandle());
  }

  private static void deviceInfo(Call call) {
    requireDevice(call);
    call.answer(call.client.platform.deviceInfo.answer(call));
  }

  private static void extensionFunction(Call call) {
    if (call.function.has("platform")) {
      requirePlatform(call, "platform", call.get("platform"));
    }
    int slot =
        switch (call.textAt(call.get("func_name"))) {
          case "clIcdGetPlatformIDsKHR" -> 0;
          case "clGetKernelSubGroupInfoKHR" -> 136;
          default -> -1;
        };
    if (slot >= 0) {
      call.result =
          Bytes.number(
              call.read(call.client.host.dispatchTable() + (long) slot * Long.BYTES, Long.BYTES));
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
