package cldb.platform.api;

import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.log.LaunchRange;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.KernelArgument;
import cldb.platform.objects.Launches;
import cldb.platform.programs.Signature;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.List;

/** The commands that launch kernels. */
final class LaunchCommands {
  private static final int MAX_DIMENSIONS = 3;

  private LaunchCommands() {}

  static void declare(Functions table) {
    table.add(
        59,
        """
        clEnqueueNDRangeKernel(handle command_queue, handle kernel, uint work_dim,
            sizes[work_dim] global_work_offset, sizes[work_dim] global_work_size,
            sizes[work_dim] local_work_size, EVENTS)
        """,
        call -> launch(call, CommandType.NDRANGE_KERNEL));
    table.add(
        60,
        "clEnqueueTask(handle command_queue, handle kernel, EVENTS)",
        call -> launch(call, CommandType.TASK));
  }

  private static void launch(Call call, CommandType type) {
    Enqueue enqueue = new Enqueue(call);
    ClKernel kernel = enqueue.using(call.kernel());
    List<KernelArgument> arguments = LaunchArguments.of(enqueue, kernel);
    LaunchRange range =
        type == CommandType.TASK
            ? new LaunchRange(new long[1], new long[] {1}, new long[] {1})
            : range(call, kernel.signature());
    Client client = call.client;
    checkGroups(call.deviceInfo(), kernel.signature(), range);
    checkLocalMemory(call.deviceInfo(), kernel);
    if (client.platform.debugging) {
      client.flushHostOutput();
    }
    Launches launches = client.platform.device.launches();
    enqueue
        .inBackgroundIf(!client.platform.debugging && !launches.isQuick(kernel, range))
        .submit(
            type,
            origin ->
                launches.run(
                    client.host, client.platform.commands, origin, kernel, arguments, range));
  }

  private static LaunchRange range(Call call, Signature signature) {
    int dimensions = (int) call.get("work_dim");
    if (dimensions < 1 || dimensions > MAX_DIMENSIONS) {
      throw ErrorCode.INVALID_WORK_DIMENSION.because(
          "work_dim is " + call.get("work_dim") + ", but must be 1, 2 or 3");
    }
    long[] global = sizes(call, "global_work_size", dimensions);
    long[] offset = sizes(call, "global_work_offset", dimensions);
    for (int d = 0; d < dimensions; d++) {
      if (global[d] < 0) {
        throw ErrorCode.INVALID_GLOBAL_WORK_SIZE.because(
            "global_work_size is " + Words.sizes(global) + "; was it negative?");
      }
      if (Long.compareUnsigned(offset[d] + global[d], offset[d]) < 0) {
        throw ErrorCode.INVALID_GLOBAL_OFFSET.because(
            "global_work_offset "
                + Words.sizes(offset)
                + " plus global_work_size "
                + Words.sizes(global)
                + " overflows size_t");
      }
    }
    if (call.get("local_work_size") != 0) {
      return new LaunchRange(offset, global, call.longs("local_work_size", dimensions));
    }
    long[] required = signature.requiredGroupSize();
    return new LaunchRange(
        offset, global, required[0] == 0 ? null : Arrays.copyOf(required, dimensions));
  }

  private static long[] sizes(Call call, String parameter, int dimensions) {
    return call.get(parameter) == 0 ? new long[dimensions] : call.longs(parameter, dimensions);
  }

  private static void checkGroups(DeviceInfo device, Signature signature, LaunchRange range) {
    long[] local = range.local();
    if (local == null || range.isEmpty()) {
      return;
    }
    long[] required = signature.requiredGroupSize();
    long workItems = 1;
    for (int d = 0; d < MAX_DIMENSIONS; d++) {
      long size = d < local.length ? local[d] : 1;
      if (required[d] != 0 && required[d] != size) {
        throw ErrorCode.INVALID_WORK_GROUP_SIZE.because(
            subject(signature, local)
                + "differs from its reqd_work_group_size"
                + Words.sizes(required));
      }
      if (size < 0 || size > device.maxLocalSize(d)) {
        throw ErrorCode.INVALID_WORK_ITEM_SIZE.because(
            subject(signature, local)
                + "is above the device's limit of "
                + device.maxLocalSize(d)
                + " in dimension "
                + d);
      }
      workItems *= size;
    }
    if (workItems == 0 || workItems > signature.maxGroupSize()) {
      throw ErrorCode.INVALID_WORK_GROUP_SIZE.because(
          subject(signature, local)
              + "makes groups of "
              + workItems
              + " work-items, but they have from 1 to "
              + signature.maxGroupSize());
    }
    if (signature.needsUniformGroups()) {
      checkUniform(signature, range, local);
    }
  }

  private static void checkUniform(Signature signature, LaunchRange range, long[] local) {
    for (int d = 0; d < local.length; d++) {
      if (range.global()[d] % local[d] != 0) {
        throw ErrorCode.INVALID_WORK_GROUP_SIZE.because(
            subject(signature, local)
                + "does not divide the global size "
                + Words.sizes(range.global())
                + "; round "
                + range.global()[d]
                + " up to "
                + Math.ceilDiv(range.global()[d], local[d]) * local[d]
                + " and test the id in the kernel");
      }
    }
  }

  private static void checkLocalMemory(DeviceInfo device, ClKernel kernel) {
    long most = device.limit(DeviceQuery.LOCAL_MEM_SIZE);
    if (kernel.localMemorySize() > most) {
      throw ErrorCode.OUT_OF_RESOURCES.because(
          "kernel '"
              + kernel.signature().name()
              + "' needs "
              + Words.bytes(kernel.localMemorySize())
              + " of local memory, but the device has "
              + Words.bytes(most));
    }
  }

  private static String subject(Signature signature, long[] local) {
    return "the local size " + Words.sizes(local) + " of kernel '" + signature.name() + "' ";
  }
}
