package cldb.platform.objects;

import cldb.platform.executor.RealDevice;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@code cl_context}. */
public final class ClContext extends ClObject {
  /** How long the device has for its last kernel, when the host has ended without waiting. */
  private static final Duration LAST_KERNEL_PATIENCE = Duration.ofMillis(200);

  final @Nullable DeviceQueue deviceQueue;
  private final Device device;
  private final long[] properties;
  private final SvmHeap svm = new SvmHeap(this);
  private final Consumer<String> errorCallback;

  /**
   * A context on the one device.
   *
   * @param errorCallback tells the host of a command that failed after its call had returned
   */
  public ClContext(Device device, long[] properties, Consumer<String> errorCallback) {
    super("context", null);
    this.device = device;
    this.deviceQueue = device.takeQueue();
    this.properties = properties.clone();
    this.errorCallback = errorCallback;
  }

  /** Its one device. */
  public Device device() {
    return device;
  }

  /** The real device, with the queue that this context's objects use. */
  public @Nullable RealDevice real() {
    return deviceQueue == null ? null : deviceQueue.device();
  }

  /** Whether the real device may still be running a launch that has left its queue. */
  public boolean isDeviceBusy() {
    return deviceQueue != null && deviceQueue.isBusy();
  }

  /** Waits for such launches. */
  public void awaitDevice() {
    if (deviceQueue != null) {
      deviceQueue.await();
    }
  }

  /** The kernel of such a launch that outlasts its host. */
  public Optional<String> abandonedKernel() {
    return deviceQueue == null
        ? Optional.empty()
        : deviceQueue.unfinishedAfter(LAST_KERNEL_PATIENCE);
  }

  @Override
  void destroy() {
    if (deviceQueue != null) {
      device.giveBack(deviceQueue);
    }
  }

  /** Its shared virtual memory. */
  public SvmHeap svm() {
    return svm;
  }

  /** The list that the host gave, with its final 0. */
  public long[] properties() {
    return properties.clone();
  }

  /** Passes a message to the host's {@code pfn_notify}, if it has one. */
  public void notifyHost(String message) {
    errorCallback.accept(message);
  }

  @Override
  public void describe(Map<String, String> description) {
    description.put("device", device.real() == null ? "cldb" : device.real().name());
  }
}
