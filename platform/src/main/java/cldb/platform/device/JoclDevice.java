package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.system.OperatingSystem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_image_format;

/** A device with its context and its in-order queue. */
record JoclDevice(InstalledDevice installed, cl_context context, cl_command_queue queue)
    implements OpenDevice {

  // OpenCL 1.2 drivers lack the call that replaced clCreateCommandQueue.
  @SuppressWarnings("deprecation")
  static JoclDevice open(InstalledDevice device) {
    var properties = new cl_context_properties();
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform());
    cl_device_id[] ids = {device.id()};
    cl_context context =
        device.create(
            "make a context", status -> CL.clCreateContext(properties, 1, ids, null, null, status));
    cl_command_queue queue =
        device.create(
            "make a queue", status -> CL.clCreateCommandQueue(context, device.id(), 0, status));
    return new JoclDevice(device, context, queue);
  }

  @Override
  public String name() {
    return installed.label().name();
  }

  @Override
  public byte[] info(int parameter) {
    return installed.info(parameter).bytes();
  }

  @Override
  public int[] imageFormats(long flags, int imageType) {
    int[] count = new int[1];
    installed.check(
        CL.clGetSupportedImageFormats(context, flags, imageType, 0, null, count),
        "list its image formats");
    var formats = new cl_image_format[count[0]];
    if (formats.length > 0) {
      installed.check(
          CL.clGetSupportedImageFormats(context, flags, imageType, formats.length, formats, null),
          "list its image formats");
    }
    int[] codes = new int[2 * formats.length];
    for (int i = 0; i < formats.length; i++) {
      codes[2 * i] = formats[i].image_channel_order;
      codes[2 * i + 1] = formats[i].image_channel_data_type;
    }
    return codes;
  }

  @Override
  public DeviceProgram build(String source, String options, Path workingDirectory) {
    try (var own = new DeviceOptions(options, workingDirectory)) {
      return OperatingSystem.CURRENT
          .devices()
          .keepingSignalHandlers(() -> JoclProgram.build(this, source, own.text()));
    }
  }

  @Override
  public DeviceProgram compile(
      String source, String options, Map<String, String> headers, Path workingDirectory) {
    try (var own = new DeviceOptions(options, workingDirectory)) {
      return OperatingSystem.CURRENT
          .devices()
          .keepingSignalHandlers(() -> JoclProgram.compile(this, source, own.text(), headers));
    }
  }

  @Override
  public DeviceProgram link(List<DeviceProgram> inputs) {
    try {
      // PoCL keeps the arguments' names only if its linker has this option too.
      return JoclProgram.link(this, inputs, DeviceOptions.ARGUMENT_INFO);
    } catch (DeviceException _) {
      // The specification has it for the compiler alone.
      return JoclProgram.link(this, inputs, "");
    }
  }

  @Override
  public DeviceMemory createBuffer(long size) {
    return JoclBuffer.create(this, size);
  }

  @Override
  public DeviceMemory createImage(DeviceImageShape shape) {
    return JoclImage.create(this, shape);
  }

  @Override
  public RealDevice withOwnContext() {
    return installed.openHere();
  }

  @Override
  public void finish(String kernels) {
    int status = CL.clFinish(queue);
    if (status != CL.CL_SUCCESS) {
      installed.check(
          status, "finish " + kernels + " (if the kernel faulted, cldb's engine shows where)");
    }
  }

  @Override
  public void close() {
    // A driver may wait for a kernel that never ends, and the caller must not.
    Thread releasing =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  CL.clReleaseCommandQueue(queue);
                  CL.clReleaseContext(context);
                });
    try {
      releasing.join(Duration.ofSeconds(2));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
