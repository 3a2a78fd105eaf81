package cldb.platform.device;

import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.executor.Region;
import cldb.platform.report.InternalErrors;
import cldb.platform.system.DeviceSupport;
import cldb.platform.system.OperatingSystem;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * The process in which a CPU device runs; {@link DeviceProcess} is its other end.
 *
 * <p>A request is an object's id, a {@link DeviceCall} and its arguments. The answer is OpenCL's
 * status, and the result or a message. A transfer has its size in place of its memory, whose bytes
 * follow the request of a write and the answer of a read.
 */
final class DeviceServer implements DeviceWire.Handles {
  static final int DEVICE_ID = 0;

  private static final DeviceSupport SYSTEM = OperatingSystem.CURRENT.devices();

  private static final DeviceCall[] CALLS = DeviceCall.values();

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

  private void answer(DeviceWire wire, WireValues request) throws IOException {
    int id = request.nextInt();
    DeviceCall call = CALLS[request.nextInt()];
    try (Arena arena = Arena.ofConfined()) {
      boolean transfers = call == DeviceCall.READ || call == DeviceCall.WRITE;
      long offset = transfers ? request.nextLong() : 0;
      MemorySegment bytes = transfers ? arena.allocate(request.nextLong()) : MemorySegment.NULL;
      wire.receiveBulk(call == DeviceCall.WRITE ? bytes : MemorySegment.NULL);
      try {
        Object target = call == DeviceCall.CLOSE ? objects.remove(id) : objects.get(id);
        wire.send(
            Arrays.asList(CL.CL_SUCCESS, perform(call, target, request, offset, bytes)),
            call == DeviceCall.READ ? bytes : MemorySegment.NULL);
      } catch (DeviceException e) {
        wire.send(Arrays.asList(e.code(), e.getMessage()), MemorySegment.NULL);
      }
    }
  }

  private static @Nullable Object perform(
      DeviceCall call, @Nullable Object target, WireValues in, long offset, MemorySegment bytes) {
    return switch (target) {
      case RealDevice device -> onDevice(call, device, in);
      case DeviceProgram program -> onProgram(call, program, in);
      case DeviceKernel kernel -> onKernel(call, kernel, in);
      case DeviceMemory memory -> onMemory(call, memory, in, offset, bytes);
      case null, default ->
          throw new DeviceException(
              CL.CL_INVALID_VALUE, "this object of the device has been released");
    };
  }

  private static @Nullable Object onDevice(DeviceCall call, RealDevice device, WireValues in) {
    return switch (call) {
      case INFO -> device.info(in.nextInt());
      case IMAGE_FORMATS -> device.imageFormats(in.nextLong(), in.nextInt());
      case BUILD -> device.build(in.nextText(), in.nextText(), in.next(Path.class));
      case COMPILE ->
          device.compile(in.nextText(), in.nextText(), in.nextTexts(), in.next(Path.class));
      case LINK -> device.link(in.nextList(DeviceProgram.class));
      case CREATE_BUFFER -> device.createBuffer(in.nextLong());
      case CREATE_IMAGE -> device.createImage(in.next(DeviceImageShape.class));
      case WITH_OWN_CONTEXT -> device.withOwnContext();
      case FINISH -> done(() -> device.finish(in.nextText()));
      default -> throw misfit(call);
    };
  }

  private static @Nullable Object onProgram(DeviceCall call, DeviceProgram program, WireValues in) {
    return switch (call) {
      case LOG -> program.log();
      case KERNEL_NAMES -> program.kernelNames();
      case KERNEL -> program.kernel(in.nextText());
      case CLOSE -> done(program::close);
      default -> throw misfit(call);
    };
  }

  private static @Nullable Object onKernel(DeviceCall call, DeviceKernel kernel, WireValues in) {
    return switch (call) {
      case KERNEL_INFO -> kernel.info(in.nextInt());
      case WORK_GROUP_INFO -> kernel.workGroupInfo(in.nextInt());
      case SUB_GROUP_INFO -> kernel.subGroupInfo(in.nextInt(), in.next(long[].class), in.nextInt());
      case ARGUMENT_INFO -> kernel.argumentInfo(in.nextInt(), in.nextInt());
      case TAKES_VALUE_OF -> kernel.takesValueOf(in.nextInt(), in.nextInt());
      case LAUNCH, START -> {
        List<DeviceArgument> arguments = in.nextList(DeviceArgument.class);
        long[] offset = in.next(long[].class);
        long[] global = in.next(long[].class);
        long[] local = in.nextOrNull(long[].class);
        yield call == DeviceCall.LAUNCH
            ? done(() -> kernel.launch(arguments, offset, global, local))
            : done(() -> kernel.start(arguments, offset, global, local));
      }
      case CLOSE -> done(kernel::close);
      default -> throw misfit(call);
    };
  }

  private static @Nullable Object onMemory(
      DeviceCall call, DeviceMemory memory, WireValues in, long offset, MemorySegment bytes) {
    return switch (call) {
      case READ -> done(() -> memory.read(offset, bytes));
      case WRITE -> done(() -> memory.write(offset, bytes));
      case COPY_TO ->
          done(
              () ->
                  memory.copyTo(
                      in.next(DeviceMemory.class), in.next(Region.class), in.next(Region.class)));
      case FILL -> done(() -> memory.fill(in.nextLong(), in.nextLong(), in.next(byte[].class)));
      case SUB_BUFFER -> memory.subBuffer(in.nextLong(), in.nextLong());
      case CLOSE -> done(memory::close);
      default -> throw misfit(call);
    };
  }

  private static @Nullable Object done(Runnable work) {
    work.run();
    return null;
  }

  private static IllegalStateException misfit(DeviceCall call) {
    return new IllegalStateException(call + " was asked of the wrong kind of object");
  }
}
