package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands for the device, or a program, kernel or memory of it, in a {@link DeviceProcess}. */
abstract class RemoteObject implements AutoCloseable {
  /** An object goes by its id. */
  static final DeviceWire.Handles HANDLES =
      new DeviceWire.Handles() {
        @Override
        public int idOf(Object object) {
          return ((RemoteObject) object).id;
        }

        @Override
        public Object objectOf(int id) {
          return id;
        }
      };

  final DeviceProcess process;
  private final int id;

  RemoteObject(DeviceProcess process, int id) {
    this.process = process;
    this.id = id;
  }

  final WireValues ask(DeviceCall call, @Nullable Object... arguments) {
    return askWhile("cldb called it", call, arguments);
  }

  /** {@code doing} completes "was lost while", should this call find the device so. */
  final WireValues askWhile(String doing, DeviceCall call, @Nullable Object... arguments) {
    return process.call(request(call, arguments), MemorySegment.NULL, MemorySegment.NULL, doing);
  }

  final List<@Nullable Object> request(DeviceCall call, @Nullable Object... arguments) {
    var request = new ArrayList<@Nullable Object>(List.of(id, call.ordinal()));
    request.addAll(Arrays.asList(arguments));
    return request;
  }

  static String running(String kernels) {
    return "it ran "
        + kernels
        + ". The usual cause is an access outside a buffer, which cldb's engine shows";
  }

  @Override
  public void close() {
    try {
      askWhile("an object was released", DeviceCall.CLOSE);
    } catch (DeviceException _) {
      // What a lost device held is gone already.
    }
  }
}
