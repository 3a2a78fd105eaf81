package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.report.InternalErrors;
import cldb.platform.system.DeviceSupport;
import cldb.platform.system.OperatingSystem;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * The process in which a CPU device runs; {@link DeviceProcess} is its other end.
 *
 * <p>A request is an object's id, a method's number and its arguments. The answer is OpenCL's
 * status, and the result or a message. A transfer has its size in place of its memory, whose bytes
 * follow the request of a write and the answer of a read.
 */
final class DeviceServer implements DeviceWire.Handles {
  static final int DEVICE_ID = 0;

  private static final DeviceSupport SYSTEM = OperatingSystem.CURRENT.devices();

  private final Map<Integer, Object> objects = new ConcurrentHashMap<>();
  private final AtomicInteger lastId = new AtomicInteger(DEVICE_ID);

  private DeviceServer() {}

  /** Takes the socket's path and the device's index, and ends when standard input does. */
  public static void main(String[] args) throws IOException {
    var server = new DeviceServer();
    SYSTEM.ignoreTerminal();
    int index = Integer.parseInt(args[1]);
    try {
      server.objects.put(DEVICE_ID, Devices.list().get(index).openHere());
      for (int i = 0; i < DeviceProcess.CONNECTIONS; i++) {
        var wire =
            new DeviceWire(OperatingSystem.CURRENT.folders().connect(Path.of(args[0])), server);
        Thread.ofPlatform().daemon().start(() -> server.serve(wire));
      }
      System.in.readAllBytes();
    } catch (DeviceException e) {
      System.err.println("cldb: error: " + e.getMessage());
    } finally {
      // A driver's own clean-up would wait for a kernel that may never end.
      SYSTEM.exitAtOnce();
    }
  }

  @Override
  public int idOf(Object object) {
    int id = lastId.incrementAndGet();
    objects.put(id, object);
    return id;
  }

  @Override
  public @Nullable Object objectOf(int id) {
    return objects.get(id);
  }

  private void serve(DeviceWire wire) {
    try {
      while (true) {
        answer(wire, wire.receive());
      }
    } catch (IOException _) {
      // cldb has gone, and standard input is ending too.
    } catch (RuntimeException | Error e) {
      System.err.println("cldb: error: " + InternalErrors.describe("serving a device", e));
      SYSTEM.exitAtOnce();
    }
  }

  private void answer(DeviceWire wire, List<@Nullable Object> request) throws IOException {
    int id = (int) Objects.requireNonNull(request.get(0));
    Method method = DeviceMethods.numbered((int) Objects.requireNonNull(request.get(1)));
    String name = method.getName();
    @Nullable Object[] arguments = request.subList(2, request.size()).toArray();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bulk = MemorySegment.NULL;
      if (name.equals("read") || name.equals("write")) {
        bulk = arena.allocate((long) Objects.requireNonNull(arguments[1]));
        arguments[1] = bulk;
        wire.receiveBulk(name.equals("write") ? bulk : MemorySegment.NULL);
      }
      try {
        Object result = invoke(id, method, arguments);
        wire.send(
            Arrays.asList(CL.CL_SUCCESS, result), name.equals("read") ? bulk : MemorySegment.NULL);
      } catch (DeviceException e) {
        wire.send(Arrays.asList(e.code(), e.getMessage()), MemorySegment.NULL);
      }
    }
  }

  private @Nullable Object invoke(int id, Method method, @Nullable Object[] arguments) {
    String name = method.getName();
    Object target = name.equals("close") ? objects.remove(id) : objects.get(id);
    if (target == null) {
      throw new DeviceException(CL.CL_INVALID_VALUE, "this object of the device has been released");
    }
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof DeviceException refusal
          ? refusal
          : new IllegalStateException(e);
    }
  }
}
