package cldb.platform.device;

import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceKernel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel in a device's process. */
final class RemoteKernel extends RemoteObject implements DeviceKernel {
  private final String runningIt;

  RemoteKernel(DeviceProcess process, int id, String name) {
    super(process, id);
    this.runningIt = running("kernel '" + name + "'");
  }

  @Override
  public byte[] info(int parameter) {
    return ask(DeviceCall.KERNEL_INFO, parameter).next(byte[].class);
  }

  @Override
  public byte[] workGroupInfo(int parameter) {
    return ask(DeviceCall.WORK_GROUP_INFO, parameter).next(byte[].class);
  }

  @Override
  public long[] subGroupInfo(int parameter, long[] input, int values) {
    return ask(DeviceCall.SUB_GROUP_INFO, parameter, input, values).next(long[].class);
  }

  @Override
  public byte[] argumentInfo(int index, int parameter) {
    return ask(DeviceCall.ARGUMENT_INFO, index, parameter).next(byte[].class);
  }

  @Override
  public boolean takesValueOf(int index, int size) {
    return ask(DeviceCall.TAKES_VALUE_OF, index, size).next(Boolean.class);
  }

  @Override
  public void launch(
      List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local) {
    DriverOutput.forwardAfter(
        () -> askWhile(runningIt, DeviceCall.LAUNCH, arguments, offset, global, local));
  }

  @Override
  public void start(
      List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local) {
    askWhile(runningIt, DeviceCall.START, arguments, offset, global, local);
  }
}
