package cldb.platform.api;

import cldb.platform.objects.ClEvent;
import cldb.platform.objects.ClQueue;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.QueueFlags;
import cldb.platform.wire.HostProcess;
import java.util.List;

/** The calls that make events, wait for them and ask about them, with markers and barriers. */
final class EventCalls {
  private enum Info {
    COMMAND_QUEUE,
    COMMAND_TYPE,
    REFERENCE_COUNT,
    COMMAND_EXECUTION_STATUS,
    CONTEXT
  }

  private enum Profiling {
    QUEUED,
    SUBMIT,
    START,
    END,
    COMPLETE
  }

  private static final Codes<Info> INFO = Codes.of("CL_EVENT_", 0x11D0, Info.values());
  private static final Codes<Profiling> PROFILING =
      Codes.of("CL_PROFILING_COMMAND_", 0x1280, Profiling.values());

  private EventCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        41,
        "clWaitForEvents(uint num_events, handles[num_events] event_list)",
        EventCalls::waitFor);
    table.add(42, "clGetEventInfo(handle event, QUERY)", EventCalls::info);
    table.add(45, "clGetEventProfilingInfo(handle event, QUERY)", EventCalls::profilingInfo);
    table.add(
        81,
        """
        clSetEventCallback(handle event, int command_exec_callback_type, pointer pfn_notify,
            pointer user_data)
        """,
        EventCalls::setCallback);
    table.add(
        84,
        "clCreateUserEvent(handle context, pointer errcode_ret)",
        call -> call.returns(new ClEvent(call.context())));
    table.add(
        85, "clSetUserEventStatus(handle event, int execution_status)", EventCalls::setStatus);
    table.add(62, "clEnqueueMarker(handle command_queue, pointer event)", EventCalls::oldMarker);
    table.add(
        63,
        """
        clEnqueueWaitForEvents(handle command_queue, uint num_events,
            handles[num_events] event_list)
        """,
        call -> new Enqueue(call).submitMarkerAfter(events(call), CommandType.BARRIER));
    table.add(
        64, "clEnqueueBarrier(handle command_queue)", call -> order(call, CommandType.BARRIER));
    table.add(
        105,
        "clEnqueueMarkerWithWaitList(handle command_queue, EVENTS)",
        call -> order(call, CommandType.MARKER));
    table.add(
        106,
        "clEnqueueBarrierWithWaitList(handle command_queue, EVENTS)",
        call -> order(call, CommandType.BARRIER));
  }

  private static ClEvent event(Call call) {
    return call.object("event", ClEvent.class, ErrorCode.INVALID_EVENT);
  }

  private static List<ClEvent> events(Call call) {
    return call.objects(
        "event_list",
        call.positiveLength("num_events", "event_list"),
        ClEvent.class,
        ErrorCode.INVALID_EVENT);
  }

  private static void order(Call call, CommandType type) {
    new Enqueue(call).submitMarker(type);
  }

  private static void oldMarker(Call call) {
    Enqueue enqueue = new Enqueue(call);
    call.nonNull("event");
    enqueue.submitMarker(CommandType.MARKER);
  }

  private static void waitFor(Call call) {
    List<ClEvent> events = events(call);
    for (ClEvent event : events) {
      Client.requireSameContext(event, events.getFirst());
    }
    call.scheduler().awaitAll(events);
    call.showEnded(events);
    call.client.host.letCallbacksRun();
    for (ClEvent event : events) {
      if (event.status() < ClEvent.COMPLETE) {
        throw ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.because(
            event + " has failed with status " + event.status());
      }
    }
  }

  private static void info(Call call) {
    ClEvent event = event(call);
    ClQueue queue = event.queue();
    call.answer(
        switch (INFO.asked(call)) {
          case COMMAND_QUEUE -> call.words(queue == null ? 0 : queue.handle());
          case COMMAND_TYPE -> Bytes.ints(event.type().code());
          case REFERENCE_COUNT -> ReferenceCalls.count(event);
          case COMMAND_EXECUTION_STATUS -> Bytes.ints(shownStatus(call, event));
          case CONTEXT -> call.words(event.context().handle());
        });
  }

  private static int shownStatus(Call call, ClEvent event) {
    call.scheduler().poll(event);
    int status = event.status();
    if (status <= ClEvent.COMPLETE) {
      call.showEnded(List.of(event));
    }
    return status;
  }

  private static void profilingInfo(Call call) {
    ClEvent event = event(call);
    int status =
        switch (PROFILING.asked(call)) {
          case QUEUED -> ClEvent.QUEUED;
          case SUBMIT -> ClEvent.SUBMITTED;
          case START -> ClEvent.RUNNING;
          case END, COMPLETE -> ClEvent.COMPLETE;
        };
    ClQueue queue = event.queue();
    if (queue == null || shownStatus(call, event) != ClEvent.COMPLETE) {
      throw ErrorCode.PROFILING_INFO_NOT_AVAILABLE.quietly(); // hosts poll for it
    }
    if ((queue.flags() & QueueFlags.PROFILING) == 0) {
      throw ErrorCode.PROFILING_INFO_NOT_AVAILABLE.because(
          queue + " was created without CL_QUEUE_PROFILING_ENABLE");
    }
    call.answer(Bytes.longs(event.timeOf(status)));
  }

  private static void setCallback(Call call) {
    ClEvent event = event(call);
    long callback = call.nonNull("pfn_notify");
    long userData = call.get("user_data");
    long awaited = call.get("command_exec_callback_type");
    if (awaited > ClEvent.SUBMITTED) {
      throw ErrorCode.INVALID_VALUE.because(
          "command_exec_callback_type is "
              + (int) awaited
              + ", not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
    }
    HostProcess host = call.client.host;
    event.watch(
        (int) awaited,
        (status, done) -> {
          if (status <= ClEvent.COMPLETE) {
            call.scheduler().show(event);
            call.checks().calledBack();
          }
          host.callBackLater(done, callback, event.handle(), status, userData);
        });
    host.letCallbacksRun();
  }

  private static void setStatus(Call call) {
    ClEvent event = event(call);
    int status = (int) call.get("execution_status");
    if (event.queue() != null) {
      throw ErrorCode.INVALID_EVENT.because(event + " is the event of a command, not a user event");
    }
    if (status > ClEvent.COMPLETE) {
      throw ErrorCode.INVALID_VALUE.because(
          "execution_status is " + status + ", but must be CL_COMPLETE or negative");
    }
    call.checks().userEventSet();
    if (!call.scheduler().setStatus(event, status)) {
      throw ErrorCode.INVALID_OPERATION.because("the status of " + event + " has been set before");
    }
    call.client.host.letCallbacksRun();
  }
}
