package cldb.platform.executor;

import org.jspecify.annotations.Nullable;

/** A kernel on a real device. One thread at a time sets its arguments and launches it. */
public interface DeviceKernel extends AutoCloseable {
  /** The bytes that {@code clGetKernelInfo} answers. */
  byte[] info(int parameter);

  /** The bytes that {@code clGetKernelWorkGroupInfo} answers. */
  byte[] workGroupInfo(int parameter);

  /** The bytes that {@code clGetKernelArgInfo} answers. */
  byte[] argumentInfo(int index, int parameter);

  /** Does {@code clSetKernelArg}. */
  void setArgument(int index, DeviceArgument argument);

  /**
   * Runs the kernel to its end. The arrays have one element for each dimension.
   *
   * @param localSize null to let the device choose
   */
  void launch(long[] globalOffset, long[] globalSize, long @Nullable [] localSize);

  @Override
  void close();
}
