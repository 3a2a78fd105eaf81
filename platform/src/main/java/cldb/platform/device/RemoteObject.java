package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceKernel;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands for the device, or a program, kernel or memory of it, in a {@link DeviceProcess}. */
final class RemoteObject implements InvocationHandler {
  /** A buffer moves in pieces, so that the other side needs no second copy of it. */
  private static final long PIECE_BYTES = 4 << 20;

  private record Handle(int id) {}

  private static final DeviceWire.Handles HANDLES =
      new DeviceWire.Handles() {
        @Override
        public int idOf(Object object) {
          return ((RemoteObject) Proxy.getInvocationHandler(object)).id;
        }

        @Override
        public Object objectOf(int id) {
          return new Handle(id);
        }
      };

  private final DeviceProcess process;
  private final int id;
  private final String name;
  private final boolean isImage;

  private RemoteObject(DeviceProcess process, int id, String name, boolean isImage) {
    this.process = process;
    this.id = id;
    this.name = name;
    this.isImage = isImage;
  }

  static OpenDevice open(InstalledDevice.Label device) {
    DeviceProcess process = DeviceProcess.start(device, HANDLES);
    return new RemoteObject(process, DeviceServer.DEVICE_ID, device.name(), false)
        .as(OpenDevice.class);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) {
    List<@Nullable Object> arguments = given == null ? List.of() : Arrays.asList(given);
    switch (method.getName()) {
      case "equals" -> {
        return proxy == arguments.getFirst();
      }
      case "hashCode" -> {
        return id;
      }
      case "toString", "name" -> {
        return name;
      }
      case "close" -> close(method);
      case "launch" -> launch(method, arguments);
      case "read", "write" ->
          transfer(
              method,
              (long) Objects.requireNonNull(arguments.get(0)),
              (MemorySegment) Objects.requireNonNull(arguments.get(1)));
      default -> {
        return query(method, arguments);
      }
    }
    return null;
  }

  private @Nullable Object query(Method method, List<@Nullable Object> arguments) {
    Object result = call(method, arguments, "cldb called it");
    if (!(result instanceof Handle(int made))) {
      return result;
    }
    Class<?> type = method.getReturnType();
    String title = type == DeviceKernel.class ? String.valueOf(arguments.getFirst()) : name;
    return new RemoteObject(process, made, title, method.getName().equals("createImage")).as(type);
  }

  private void launch(Method launch, List<@Nullable Object> arguments) {
    try {
      call(
          launch,
          arguments,
          "it ran kernel '"
              + name
              + "'. The usual cause is an access outside a buffer, which cldb's engine shows");
    } finally {
      DriverOutput.forward();
    }
  }

  private void transfer(Method method, long offset, MemorySegment memory) {
    long most = isImage ? memory.byteSize() : PIECE_BYTES;
    boolean isRead = method.getName().equals("read");
    for (long done = 0; done < memory.byteSize(); done += most) {
      MemorySegment piece = memory.asSlice(done, Math.min(most, memory.byteSize() - done));
      process.call(
          Arrays.asList(id, DeviceMethods.numberOf(method), offset + done, piece.byteSize()),
          isRead ? MemorySegment.NULL : piece,
          isRead ? piece : MemorySegment.NULL,
          "memory moved");
    }
  }

  private void close(Method close) {
    if (id == DeviceServer.DEVICE_ID) {
      process.end("device '" + name + "' has been closed");
      return;
    }
    try {
      call(close, List.of(), "an object was released");
    } catch (DeviceException _) {
      // What a lost device held is gone already.
    }
  }

  private @Nullable Object call(Method method, List<@Nullable Object> arguments, String doing) {
    var request = new ArrayList<@Nullable Object>(List.of(id, DeviceMethods.numberOf(method)));
    request.addAll(arguments);
    return process.call(request, MemorySegment.NULL, MemorySegment.NULL, doing);
  }

  private <T> T as(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
  }
}
