package cldb.platform.device;

import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A device that runs in a process of its own, with one of its contexts. */
final class RemoteDevice extends RemoteObject implements OpenDevice {
  private final String name;

  private RemoteDevice(DeviceProcess process, int id, String name) {
    super(process, id);
    this.name = name;
  }

  static OpenDevice open(InstalledDevice.Label device) {
    return new RemoteDevice(
        DeviceProcess.start(device, HANDLES), DeviceServer.DEVICE_ID, device.name());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public byte[] info(int parameter) {
    return ask(DeviceCall.INFO, parameter).next(byte[].class);
  }

  @Override
  public int[] imageFormats(long flags, int imageType) {
    return ask(DeviceCall.IMAGE_FORMATS, flags, imageType).next(int[].class);
  }

  @Override
  public DeviceProgram build(String source, String options, Path workingDirectory) {
    return program(ask(DeviceCall.BUILD, source, options, workingDirectory));
  }

  @Override
  public DeviceProgram compile(
      String source, String options, Map<String, String> headers, Path workingDirectory) {
    return program(ask(DeviceCall.COMPILE, source, options, headers, workingDirectory));
  }

  @Override
  public DeviceProgram link(List<DeviceProgram> inputs) {
    return program(ask(DeviceCall.LINK, inputs));
  }

  private DeviceProgram program(WireValues answer) {
    return new RemoteProgram(process, answer.nextInt());
  }

  @Override
  public DeviceMemory createBuffer(long size) {
    return new RemoteMemory(process, ask(DeviceCall.CREATE_BUFFER, size).nextInt(), false);
  }

  @Override
  public DeviceMemory createImage(DeviceImageShape shape) {
    return new RemoteMemory(process, ask(DeviceCall.CREATE_IMAGE, shape).nextInt(), true);
  }

  @Override
  public RealDevice withOwnContext() {
    return new RemoteDevice(process, ask(DeviceCall.WITH_OWN_CONTEXT).nextInt(), name);
  }

  @Override
  public void finish(String kernels) {
    askWhile(running(kernels), DeviceCall.FINISH, kernels);
  }

  @Override
  public void close() {
    process.end("device '" + name + "' has been closed");
  }
}
