package cldb.platform.device;

import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.system.OperatingSystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_sampler;
import org.jspecify.annotations.Nullable;

/** A kernel on a device, with the samplers that its arguments have needed. */
final class JoclKernel implements DeviceKernel {
  private final JoclDevice device;
  private final String name;
  private final cl_kernel id;
  private final Map<DeviceArgument.Sampler, cl_sampler> samplers = new HashMap<>();

  JoclKernel(JoclDevice device, String name, cl_kernel id) {
    this.device = device;
    this.name = name;
    this.id = id;
  }

  @Override
  public byte[] info(int parameter) {
    Info info = (size, value, returned) -> CL.clGetKernelInfo(id, parameter, size, value, returned);
    return info.bytes();
  }

  @Override
  public byte[] workGroupInfo(int parameter) {
    cl_device_id target = device.installed().id();
    Info info =
        (size, value, returned) ->
            CL.clGetKernelWorkGroupInfo(id, target, parameter, size, value, returned);
    return info.bytes();
  }

  @Override
  public long[] subGroupInfo(int parameter, long[] input, int values) {
    return SubGroupInfo.ask(device.installed(), id, parameter, input, values);
  }

  @Override
  public byte[] argumentInfo(int index, int parameter) {
    Info info =
        (size, value, returned) ->
            CL.clGetKernelArgInfo(id, index, parameter, size, value, returned);
    return info.bytes();
  }

  @Override
  public synchronized boolean takesValueOf(int index, int size) {
    try {
      setArgument(index, new DeviceArgument.Value(new byte[size]));
      return true;
    } catch (DeviceException e) {
      if (e.code() == CL.CL_INVALID_ARG_SIZE) {
        return false;
      }
      throw e;
    }
  }

  private void setArgument(int index, DeviceArgument argument) {
    int status =
        switch (argument) {
          case DeviceArgument.Value(var bytes) ->
              CL.clSetKernelArg(id, index, bytes.length, Pointer.to(bytes));
          case DeviceArgument.Memory(var memory) ->
              CL.clSetKernelArg(
                  id,
                  index,
                  Sizeof.cl_mem,
                  memory instanceof JoclMemory own ? Pointer.to(own.id) : null);
          case DeviceArgument.Local(long size) -> CL.clSetKernelArg(id, index, size, null);
          case DeviceArgument.Sampler sampler ->
              CL.clSetKernelArg(
                  id,
                  index,
                  Sizeof.cl_sampler,
                  Pointer.to(samplers.computeIfAbsent(sampler, this::createSampler)));
        };
    if (status != CL.CL_SUCCESS) {
      device.installed().check(status, "set argument " + index + " of kernel '" + name + "'");
    }
  }

  @Override
  public void launch(
      List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local) {
    DriverOutput.forwardAfter(
        () -> {
          try {
            enqueue(arguments, offset, global, local);
            device.finish("kernel '" + name + "'");
          } finally {
            OperatingSystem.CURRENT.devices().flushOutput();
          }
        });
  }

  @Override
  public void start(
      List<DeviceArgument> arguments, long[] offset, long[] global, long @Nullable [] local) {
    enqueue(arguments, offset, global, local);
    device.installed().check(CL.clFlush(device.queue()), "start a kernel");
  }

  private synchronized void enqueue(
      List<DeviceArgument> arguments,
      long[] globalOffset,
      long[] globalSize,
      long @Nullable [] localSize) {
    for (int i = 0; i < arguments.size(); i++) {
      setArgument(i, arguments.get(i));
    }
    int status =
        CL.clEnqueueNDRangeKernel(
            device.queue(),
            id,
            globalSize.length,
            globalOffset,
            globalSize,
            localSize,
            0,
            null,
            null);
    if (status != CL.CL_SUCCESS) {
      device.installed().check(status, "launch kernel '" + name + "'");
    }
  }

  @Override
  public void close() {
    CL.clReleaseKernel(id);
    samplers.values().forEach(CL::clReleaseSampler);
  }

  // OpenCL 1.2 drivers lack the call that replaced clCreateSampler.
  @SuppressWarnings("deprecation")
  private cl_sampler createSampler(DeviceArgument.Sampler sampler) {
    return device
        .installed()
        .create(
            "make a sampler",
            status ->
                CL.clCreateSampler(
                    device.context(),
                    sampler.normalizedCoords(),
                    sampler.addressingMode(),
                    sampler.filterMode(),
                    status));
  }
}
