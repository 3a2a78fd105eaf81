package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.system.OperatingSystem;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** A device of another OpenCL platform, as {@link Devices} lists it. */
public final class InstalledDevice {
  /** What the user chooses a device by. */
  public record Label(int index, String name, String platform, String type) {
    @Override
    public String toString() {
      return index + ": " + name + " (" + type + ", " + platform + ")";
    }
  }

  private final cl_platform_id platform;
  private final cl_device_id id;
  private final Label label;

  InstalledDevice(int index, cl_platform_id platform, String platformName, cl_device_id id) {
    this.platform = platform;
    this.id = id;
    this.label =
        new Label(
            index,
            info(CL.CL_DEVICE_NAME).text(),
            platformName,
            typeName(info(CL.CL_DEVICE_TYPE).number()));
  }

  /** Returns the device's index, name, platform and type. */
  public Label label() {
    return label;
  }

  /** Returns the OpenCL version, the compute units and the memory, for people. */
  public String summary() {
    return "%s; %d compute units; %d MiB"
        .formatted(
            info(CL.CL_DEVICE_VERSION).text(),
            info(CL.CL_DEVICE_MAX_COMPUTE_UNITS).number(),
            info(CL.CL_DEVICE_GLOBAL_MEM_SIZE).number() >> 20);
  }

  /**
   * Makes a context and a queue. A CPU device gets a process of its own, as does any whose output
   * could not be taken here.
   */
  public OpenDevice open() {
    boolean isApart =
        label.type().equals("cpu") || !OperatingSystem.CURRENT.devices().canDivertOwnOutput();
    return isApart ? RemoteDevice.open(label) : openHere();
  }

  OpenDevice openHere() {
    return OperatingSystem.CURRENT.devices().keepingSignalHandlers(() -> JoclDevice.open(this));
  }

  cl_platform_id platform() {
    return platform;
  }

  cl_device_id id() {
    return id;
  }

  Info info(int parameter) {
    return (size, value, returned) -> CL.clGetDeviceInfo(id, parameter, size, value, returned);
  }

  /** Makes one of the calls that return an object and put their status in an array. */
  <T> T create(String doing, Function<int[], T> call) {
    int[] status = new int[1];
    T made = call.apply(status);
    check(status[0], doing);
    return made;
  }

  /** Throws unless the driver's call succeeded; {@code doing} completes "could not". */
  void check(int status, String doing) {
    if (status != CL.CL_SUCCESS) {
      throw new DeviceException(
          status,
          "device '%s' could not %s: %s"
              .formatted(label.name(), doing, CL.stringFor_errorCode(status)));
    }
  }

  private static String typeName(long type) {
    if ((type & CL.CL_DEVICE_TYPE_GPU) != 0) {
      return "gpu";
    }
    return (type & CL.CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "accelerator";
  }
}
