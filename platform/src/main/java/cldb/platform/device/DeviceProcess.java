package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.files.FileErrors;
import cldb.platform.system.Listener;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.OwnJava;
import cldb.platform.system.PrivateFolder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * Starts a {@link DeviceServer} and calls it. A CPU device runs kernels unchecked in the process
 * that loaded it, where one stray pointer would end the debugger; here it only loses the device.
 */
final class DeviceProcess {
  /** Calls that can be under way at once, so that a long launch holds up no build or query. */
  static final int CONNECTIONS = 4;

  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Xlog:disable",
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-CreateCoredumpOnCrash");

  private final String deviceName;
  private final Process process;
  private final List<ByteChannel> channels = new ArrayList<>();
  private final Queue<DeviceWire> idle = new ConcurrentLinkedQueue<>();
  private final Semaphore turns = new Semaphore(CONNECTIONS);
  private final AtomicReference<@Nullable String> loss = new AtomicReference<>();

  private DeviceProcess(String deviceName, Process process) {
    this.deviceName = deviceName;
    this.process = process;
  }

  static DeviceProcess start(InstalledDevice.Label device, DeviceWire.Handles handles) {
    // The folder is gone as soon as the connections stand.
    try (PrivateFolder folder = PrivateFolder.fresh().create();
        Listener listener = OperatingSystem.CURRENT.folders().listen(folder.address())) {
      var started = new DeviceProcess(device.name(), spawn(folder.address(), device.index()));
      started.accept(listener, handles);
      return started;
    } catch (IOException e) {
      throw Devices.unavailable(
          "cannot start a process for device '" + device.name() + "': " + FileErrors.reason(e));
    }
  }

  /**
   * Sends a request with some bytes, and takes the answer's bytes.
   *
   * @param doing completes "was lost while", should this call be the one that finds it so
   */
  WireValues call(
      List<@Nullable Object> request, MemorySegment sent, MemorySegment received, String doing) {
    turns.acquireUninterruptibly();
    DeviceWire wire = idle.remove();
    // A channel closes when an interrupted thread touches it.
    boolean wasInterrupted = Thread.interrupted();
    try {
      wire.send(request, sent);
      WireValues answer = wire.receive();
      int status = answer.nextInt();
      if (status != CL.CL_SUCCESS) {
        throw new DeviceException(status, answer.nextText());
      }
      wire.receiveBulk(received);
      return answer;
    } catch (IOException _) {
      end("device '" + deviceName + "' was lost while " + doing);
      throw new DeviceException(CL.CL_OUT_OF_RESOURCES, String.valueOf(loss.get()));
    } finally {
      idle.add(wire);
      turns.release();
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Ends the process. Every call from now on fails with the first reason that was given. */
  void end(String reason) {
    loss.compareAndSet(null, reason);
    process.destroyForcibly();
    channels.forEach(DeviceProcess::closeQuietly);
  }

  private static Process spawn(Path socket, int index) throws IOException {
    return new ProcessBuilder(
            OwnJava.command(JVM_OPTIONS, DeviceServer.class, socket.toString(), "" + index))
        .redirectOutput(DriverOutput.forDeviceProcess())
        .redirectError(Redirect.INHERIT)
        .start();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It only wakes the accept below.
  private void accept(Listener listener, DeviceWire.Handles handles) throws IOException {
    process.onExit().thenRun(listener::close);
    try {
      while (channels.size() < CONNECTIONS) {
        channels.add(listener.accept());
        idle.add(new DeviceWire(channels.getLast(), handles));
      }
    } catch (IOException e) {
      end("");
      throw new IOException("it ended as it loaded the driver", e);
    }
  }

  private static void closeQuietly(Channel channel) {
    try {
      channel.close();
    } catch (IOException _) {
      // Nothing more will be sent.
    }
  }
}
