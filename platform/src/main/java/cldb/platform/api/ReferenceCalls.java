package cldb.platform.api;

import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClEvent;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClObject;
import cldb.platform.objects.ClProgram;
import cldb.platform.objects.ClQueue;
import cldb.platform.objects.ClSampler;
import cldb.platform.objects.Scheduler;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.wire.HostProcess;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** The calls that retain and release objects, and that ask to hear of their end. */
final class ReferenceCalls {
  /** A host that releases a queue is often about to exit, and its kernel may never end. */
  private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(5);

  private ReferenceCalls() {}

  static void declare(ApiFunctions table) {
    declarePair(table, 6, "Context(handle context)", ClContext.class, ErrorCode.INVALID_CONTEXT);
    declarePair(
        table,
        10,
        "CommandQueue(handle command_queue)",
        ClQueue.class,
        ErrorCode.INVALID_COMMAND_QUEUE);
    declarePair(
        table, 17, "MemObject(handle memobj)", ClMemory.class, ErrorCode.INVALID_MEM_OBJECT);
    declarePair(table, 23, "Sampler(handle sampler)", ClSampler.class, ErrorCode.INVALID_SAMPLER);
    declarePair(table, 28, "Program(handle program)", ClProgram.class, ErrorCode.INVALID_PROGRAM);
    declarePair(table, 36, "Kernel(handle kernel)", ClKernel.class, ErrorCode.INVALID_KERNEL);
    declarePair(table, 43, "Event(handle event)", ClEvent.class, ErrorCode.INVALID_EVENT);
    table.add(
        83,
        "clSetMemObjectDestructorCallback(handle memobj, pointer pfn_notify, pointer user_data)",
        call -> addDestructor(call, call.memory("memobj")));
    table.add(
        148,
        "clSetContextDestructorCallback(handle context, pointer pfn_notify, pointer user_data)",
        call -> addDestructor(call, call.context()));
  }

  /** What a query answers. An object that only other objects keep alive counts them as one. */
  static byte[] count(ClObject object) {
    return Bytes.ints(Math.max(1, object.references()));
  }

  private static void declarePair(
      ApiFunctions table,
      int slot,
      String declaration,
      Class<? extends ClObject> type,
      ErrorCode error) {
    table.add(
        slot,
        "clRetain" + declaration,
        call -> retain(call, call.object(call.function.parameters.getFirst(), type, error)));
    table.add(
        slot + 1,
        "clRelease" + declaration,
        call ->
            release(call, call.object(call.function.parameters.getFirst(), type, error), error));
  }

  private static void retain(Call call, ClObject object) {
    if (call.client.handles.owns(object)) {
      object.retain();
    }
  }

  private static void release(Call call, ClObject object, ErrorCode error) {
    if (!call.client.handles.owns(object)) {
      return;
    }
    Scheduler scheduler = call.scheduler();
    if (object instanceof ClQueue queue && queue.references() == 1) {
      if (call.client.platform.device.launches().queuesOnDevice()) {
        // The device's launches are waited for like those that are still in this queue.
        new Enqueue(call).inBackgroundIf(true).submitMarker(CommandType.MARKER);
      }
      scheduler.drain(
          queue,
          call.client.platform.debugging ? ChronoUnit.FOREVER.getDuration() : DRAIN_PATIENCE);
    }
    if (object instanceof ClEvent event
        && event.queue() == null
        && event.references() == 1
        && scheduler.isAwaited(event)) {
      call.warn(
          event
              + " is a user event whose status was never set, so the commands that wait for it will"
              + " never run");
    }
    if (!object.release()) {
      throw error.because(object + " has been released more often than it was retained");
    }
  }

  private static void addDestructor(Call call, ClObject object) {
    long callback = call.nonNull("pfn_notify");
    long userData = call.get("user_data");
    HostProcess host = call.client.host;
    object.whenDestroyed(() -> host.callBack(callback, object.handle(), userData));
  }
}
