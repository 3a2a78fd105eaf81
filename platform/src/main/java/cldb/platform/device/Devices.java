package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.system.OperatingSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Finds the real devices through the system's ICD loader. cldb's own platform is never one. */
public final class Devices {
  /** What to tell a user whose list is empty. */
  public static final String NONE =
      "there is no real OpenCL device; install your GPU's OpenCL driver, or PoCL for the CPU";

  private static final int ICD_SUFFIX = 0x0920;

  private Devices() {}

  /**
   * Lists the devices in the loader's order.
   *
   * @throws DeviceException if there is no loader
   */
  public static List<InstalledDevice> list() {
    DriverOutput.divertIfProtected();
    return OperatingSystem.CURRENT.devices().keepingSignalHandlers(Devices::loadDrivers);
  }

  private static List<InstalledDevice> loadDrivers() {
    var devices = new ArrayList<InstalledDevice>();
    for (cl_platform_id platform : platforms()) {
      Info name =
          (size, value, returned) ->
              CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, size, value, returned);
      // Under a profile, cldb's own platform bears a vendor's name.
      Info suffix =
          (size, value, returned) ->
              CL.clGetPlatformInfo(platform, ICD_SUFFIX, size, value, returned);
      if (!suffix.text().equals("CLDB")) {
        for (cl_device_id id : devicesOf(platform)) {
          devices.add(new InstalledDevice(devices.size(), platform, name.text(), id));
        }
      }
    }
    return devices;
  }

  /**
   * Returns the device that the user named.
   *
   * @param choice an index, {@code gpu}, {@code cpu}, or part of a platform's or device's name
   * @throws DeviceException if none or several fit
   */
  public static InstalledDevice choose(String choice) {
    List<InstalledDevice> devices = list();
    return devices.get(
        DeviceChoice.pick(choice, devices.stream().map(InstalledDevice::label).toList()).index());
  }

  /**
   * Returns the first GPU, else the first device, or nothing where there is no device or loader.
   */
  public static Optional<InstalledDevice> preferred() {
    try {
      List<InstalledDevice> devices = list();
      return devices.stream()
          .filter(device -> device.label().type().equals("gpu"))
          .findFirst()
          .or(() -> devices.stream().findFirst());
    } catch (DeviceException _) {
      return Optional.empty();
    }
  }

  static DeviceException unavailable(String message) {
    return new DeviceException(CL.CL_DEVICE_NOT_AVAILABLE, message);
  }

  private static cl_platform_id[] platforms() {
    JoclLibrary.load();
    int[] count = new int[1];
    if (CL.clGetPlatformIDs(0, null, count) != CL.CL_SUCCESS || count[0] == 0) {
      return new cl_platform_id[0];
    }
    var platforms = new cl_platform_id[count[0]];
    CL.clGetPlatformIDs(platforms.length, platforms, null);
    return platforms;
  }

  private static cl_device_id[] devicesOf(cl_platform_id platform) {
    int[] count = new int[1];
    int status = CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count);
    if (status != CL.CL_SUCCESS || count[0] == 0) {
      return new cl_device_id[0];
    }
    var devices = new cl_device_id[count[0]];
    CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, devices.length, devices, null);
    return devices;
  }
}
