package cldb.platform.api;

import cldb.engine.memory.NdRange;
import cldb.platform.log.LaunchRange;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClQueue;
import cldb.platform.objects.Launches;
import cldb.platform.programs.Signature;
import cldb.platform.spec.ClException;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** The commands that launch kernels. */
final class LaunchCommands {
  static final String SUGGESTED_SIZE = "cl_khr_suggested_local_work_size";

  private static final int MAX_DIMENSIONS = 3;

  private LaunchCommands() {}

  static void declare(ApiFunctions table) {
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
    table.add(
        149,
        """
        clGetKernelSuggestedLocalWorkSize(handle command_queue, handle kernel, uint work_dim,
            sizes[work_dim] global_work_offset, sizes[work_dim] global_work_size,
            pointer suggested_local_work_size)
        """,
        LaunchCommands::suggestLocalSize);
  }

  private static void suggestLocalSize(Call call) {
    ClQueue queue = call.queue();
    if (!call.deviceInfo().offers(SUGGESTED_SIZE)) {
      throw ErrorCode.INVALID_OPERATION.because("the device does not offer " + SUGGESTED_SIZE);
    }
    ClKernel kernel = call.kernel();
    Client.requireSameContext(kernel, queue);
    int unset = kernel.arguments().indexOf(null);
    if (unset >= 0) {
      throw ErrorCode.INVALID_KERNEL_ARGS.because(kernel.spell(unset) + " was never set");
    }
    LaunchRange range = range(call, kernel.signature());
    if (range.isEmpty()) {
      throw ErrorCode.INVALID_GLOBAL_WORK_SIZE.because("global_work_size is NULL or holds a 0");
    }
    long[] local = range.local() == null ? NdRange.chooseLocalSize(range.global()) : range.local();
    call.write(call.nonNull("suggested_local_work_size"), call.words(local));
  }

  private static void launch(Call call, CommandType type) {
    Enqueue enqueue = new Enqueue(call);
    ClKernel kernel = enqueue.using(call.kernel());
    LaunchArguments arguments = LaunchArguments.of(enqueue, kernel);
    LaunchRange range =
        type == CommandType.TASK
            ? new LaunchRange(new long[1], new long[] {1}, new long[] {1})
            : range(call, kernel.signature());
    Client client = call.client;
    GroupLimits.requireSense(kernel.signature(), range);
    ClException excess = GroupLimits.excess(call.deviceInfo(), kernel, range).orElse(null);
    if (excess != null && client.platform.device.real() == null) {
      throw excess;
    }
    if (client.platform.debugging) {
      client.flushHostOutput();
    }
    if (excess != null) {
      // The device decides. With nothing before it, the launch runs in this call, which gives the
      // answer.
      call.scheduler().drain(enqueue.queue, ChronoUnit.FOREVER.getDuration());
    }
    Launches launches = client.platform.device.launches();
    boolean stays =
        excess == null
            && call.get("event") == 0
            && launches.mayStayOnDevice(kernel, arguments.each());
    boolean isSlow = !stays && !launches.isQuick(kernel, range);
    enqueue
        .stayingOnDeviceIf(stays)
        .inBackgroundIf(excess == null && !client.platform.debugging && isSlow)
        .submit(
            type,
            origin -> {
              boolean onEngine;
              try {
                onEngine =
                    launches.run(
                        client.host,
                        client.platform.commands,
                        origin,
                        new Launches.Request(
                            kernel, arguments.each(), arguments.svm(), range, stays));
              } catch (ClException refusal) {
                throw excess == null ? refusal : refusal.after(excess.explanation() + "; ");
              }
              if (excess != null && onEngine) {
                call.warn(
                    excess.explanation() + "; it ran on the engine, and the device may refuse it");
              }
            });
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
    if (call.getIfDeclared("local_work_size") != 0) {
      return new LaunchRange(offset, global, call.longs("local_work_size", dimensions));
    }
    long[] required = signature.requiredGroupSize();
    return new LaunchRange(
        offset, global, required[0] == 0 ? null : Arrays.copyOf(required, dimensions));
  }

  private static long[] sizes(Call call, String parameter, int dimensions) {
    return call.get(parameter) == 0 ? new long[dimensions] : call.longs(parameter, dimensions);
  }
}
