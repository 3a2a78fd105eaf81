package cldb.platform.api;

import cldb.platform.objects.ClContext;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.wire.HostProcess;
import java.lang.foreign.MemorySegment;

/** The calls that make contexts and ask about them. */
final class ContextCalls {
  private static final long PLATFORM = 0x1084;
  private static final long INTEROP_USER_SYNC = 0x1085;

  private enum Info {
    REFERENCE_COUNT,
    DEVICES,
    PROPERTIES,
    NUM_DEVICES
  }

  private static final Codes<Info> INFO = Codes.of("CL_CONTEXT_", 0x1080, Info.values());

  private ContextCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        4,
        """
        clCreateContext(pointer properties, uint num_devices, handles[num_devices] devices,
            pointer pfn_notify, pointer user_data, pointer errcode_ret)
        """,
        ContextCalls::create);
    table.add(
        5,
        """
        clCreateContextFromType(pointer properties, devicetype device_type, pointer pfn_notify,
            pointer user_data, pointer errcode_ret)
        """,
        ContextCalls::create);
    table.add(8, "clGetContextInfo(handle context, QUERY)", ContextCalls::info);
  }

  /** Checks that a list of devices names only the one that there is. */
  static void requireDevices(Call call, String list, long count) {
    for (long device : call.longs(list, count)) {
      call.client.requireDevice("an element of " + list, device);
    }
  }

  private static void create(Call call) {
    long[] properties = call.properties(ErrorCode.INVALID_PROPERTY, call.wordBytes());
    for (int i = 0; i + 1 < properties.length; i += 2) {
      if (properties[i] == PLATFORM) {
        PlatformCalls.requirePlatform(call, "CL_CONTEXT_PLATFORM", properties[i + 1]);
      } else if (properties[i] != INTEROP_USER_SYNC) {
        throw ErrorCode.INVALID_PROPERTY.because(
            "properties has "
                + Words.address(properties[i])
                + ", which cldb does not know; it shares no objects with graphics APIs");
      } else if (properties[i + 1] >>> 1 != 0) {
        throw ErrorCode.INVALID_PROPERTY.because(
            "CL_CONTEXT_INTEROP_USER_SYNC is neither CL_TRUE nor CL_FALSE");
      }
    }
    long callback = call.optionalCallback();
    if (call.function.has("devices")) {
      requireDevices(call, "devices", call.positiveLength("num_devices", "devices"));
    } else if (PlatformCalls.matchesDeviceType(call)) {
      PlatformCalls.takeDevice(call);
    } else {
      throw ErrorCode.DEVICE_NOT_FOUND.quietly();
    }
    HostProcess host = call.client.host;
    long userData = call.get("user_data");
    call.returns(
        new ClContext(
            call.client.platform.device,
            properties,
            message -> notify(host, callback, userData, message)));
  }

  private static void notify(HostProcess host, long callback, long userData, String message) {
    byte[] text = Bytes.text(message);
    long address = callback == 0 ? 0 : host.allocate(text.length, Long.BYTES);
    if (address != 0) {
      host.write(address, MemorySegment.ofArray(text));
      host.callBackLater(() -> host.free(address), callback, address, 0, 0, userData);
    }
  }

  private static void info(Call call) {
    ClContext context = call.context();
    call.answer(
        switch (INFO.asked(call)) {
          case REFERENCE_COUNT -> ReferenceCalls.count(context);
          case DEVICES -> call.words(call.client.deviceHandle());
          case PROPERTIES -> call.words(context.properties());
          case NUM_DEVICES -> Bytes.ints(1);
        });
  }
}
