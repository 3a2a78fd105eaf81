package cldb.platform.device;

import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import java.util.List;

/** A program in a device's process. */
final class RemoteProgram extends RemoteObject implements DeviceProgram {
  RemoteProgram(DeviceProcess process, int id) {
    super(process, id);
  }

  @Override
  public String log() {
    return ask(DeviceCall.LOG).nextText();
  }

  @Override
  public List<String> kernelNames() {
    return ask(DeviceCall.KERNEL_NAMES).nextList(String.class);
  }

  @Override
  public DeviceKernel kernel(String name) {
    return new RemoteKernel(process, ask(DeviceCall.KERNEL, name).nextInt(), name);
  }
}
