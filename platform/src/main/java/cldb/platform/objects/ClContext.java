package cldb.platform.objects;

import java.util.Map;
import java.util.function.Consumer;

/** A {@code cl_context}. */
public final class ClContext extends ClObject {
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
    this.properties = properties.clone();
    this.errorCallback = errorCallback;
  }

  /** Its one device. */
  public Device device() {
    return device;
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
