package cldb.platform.executor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel on a real device. One thread at a time launches it. */
public interface DeviceKernel extends AutoCloseable {
  /** The bytes that {@code clGetKernelInfo} answers. */
  byte[] info(int parameter);

  /** The bytes that {@code clGetKernelWorkGroupInfo} answers. */
  byte[] workGroupInfo(int parameter);

  /** The first {@code values} numbers that {@code clGetKernelSubGroupInfo} answers. */
  long[] subGroupInfo(int parameter, long[] input, int values);

  /** The bytes that {@code clGetKernelArgInfo} answers. */
  byte[] argumentInfo(int index, int parameter);

  /** Whether {@code clSetKernelArg} takes a value of so many bytes for this parameter. */
  boolean takesValueOf(int index, int size);

  /**
   * Sets every argument, and runs the kernel to its end. The arrays have one element for each
   * dimension.
   *
   * @param local null to let the device choose
   */
  void launch(
      List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local);

  /** Like {@link #launch} for a kernel that prints nothing, but only puts it in the queue. */
  void start(List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local);

  @Override
  void close();
}
