package cldb.platform.api;

import cldb.platform.hazards.CommandChecks;
import cldb.platform.log.HostArea;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.objects.ClEvent;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClObject;
import cldb.platform.objects.ClQueue;
import cldb.platform.objects.Command;
import cldb.platform.objects.Transfers;
import cldb.platform.spec.ClException;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.QueueFlags;
import cldb.platform.wire.HostGoneException;
import cldb.platform.wire.HostProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What every {@code clEnqueue...} has in common: its queue, its wait list, its event, and waiting.
 */
final class Enqueue {
  final Call call;
  final ClQueue queue;

  private final List<ClObject> used = new ArrayList<>();
  private final List<HostArea> borrowed = new ArrayList<>(0);
  private boolean blocking;
  private boolean inBackground;
  private boolean staysOnDevice;

  Enqueue(Call call) {
    this.call = call;
    this.queue = call.queue();
  }

  /** Keeps an object of the queue's context alive until the command has ended. */
  <T extends ClObject> T using(T object) {
    Client.requireSameContext(object, queue);
    used.add(object);
    if (object instanceof ClMemory view && !view.hasOwnBytes()) {
      ClMemory svm = view.svm();
      if (svm != null && queue.context().svm().isFreed(svm)) {
        call.warn(view + " lies in " + svm + ", which has been freed");
      }
    }
    return object;
  }

  ClMemory buffer(String parameter) {
    return using(call.buffer(parameter));
  }

  /** Names memory that the command reads, and that the host must leave alone until it has ended. */
  void borrowing(HostArea area) {
    borrowed.add(area);
  }

  Enqueue blockingIf(String parameter) {
    blocking = call.get(parameter) != 0;
    return this;
  }

  /** Lets the host go on while the command runs, even if that is ready at once. */
  Enqueue inBackgroundIf(boolean slow) {
    inBackground = slow;
    return this;
  }

  /** For a launch that ends once the real device has taken it. */
  Enqueue stayingOnDeviceIf(boolean stays) {
    staysOnDevice = stays;
    return this;
  }

  static void requireHostAccess(ClMemory memory, boolean reads, boolean writes) {
    long forbidding =
        MemoryFlags.HOST_NO_ACCESS
            | (reads ? MemoryFlags.HOST_WRITE_ONLY : 0)
            | (writes ? MemoryFlags.HOST_READ_ONLY : 0);
    if ((memory.flags() & forbidding) != 0) {
      throw ErrorCode.INVALID_OPERATION.because(
          memory + " was created with " + MemoryFlags.NAMES.spell(memory.flags() & forbidding));
    }
  }

  /** Enqueues a command that only takes its place in the queue. */
  void submitMarker(CommandType type) {
    submitMarkerAfter(waitList(), type);
  }

  void submitMarkerAfter(List<ClEvent> waitList, CommandType type) {
    var marker = new LoggedCommand.Marker(type == CommandType.BARRIER);
    submitAfter(waitList, type, origin -> log().note(origin, marker));
  }

  void submitTransfer(CommandType type, Consumer<Transfers> work) {
    submit(type, origin -> work.accept(new Transfers(call.client.host, log(), origin)));
  }

  void submit(CommandType type, Consumer<Origin> work) {
    submitAfter(waitList(), type, work);
  }

  private RunLog log() {
    return call.client.platform.commands;
  }

  private List<ClEvent> waitList() {
    List<ClEvent> waitList = List.of();
    if (call.function.has("event_wait_list")) {
      long count =
          call.length(
              "num_events_in_wait_list", "event_wait_list", ErrorCode.INVALID_EVENT_WAIT_LIST);
      waitList =
          call.objects("event_wait_list", count, ClEvent.class, ErrorCode.INVALID_EVENT_WAIT_LIST);
    }
    return waitList;
  }

  private void submitAfter(List<ClEvent> waitList, CommandType type, Consumer<Origin> work) {
    List<Long> awaitedCalls = new ArrayList<>(waitList.size());
    for (ClEvent awaited : waitList) {
      Client.requireSameContext(awaited, queue);
      awaitedCalls.add(awaited.createdBy());
    }
    boolean inOrder = (queue.flags() & QueueFlags.OUT_OF_ORDER) == 0;
    var origin =
        new Origin(
            call.function.name,
            call.number,
            new Origin.Queued(queue.toString(), inOrder, awaitedCalls, blocking),
            call.stack);
    CommandChecks checks = call.checks();
    HostProcess host = call.client.host;
    Command command =
        new Command(
            host,
            queue,
            type,
            waitList,
            used,
            stamp -> checks.run(stamp, host, () -> work.accept(origin)));
    if (staysOnDevice) {
      command.stayOnDevice();
    } else {
      inBackground |= !blocking && queue.context().isDeviceBusy();
    }
    ClEvent event = command.event();
    noteSvmUses(event);
    boolean wanted = call.getIfDeclared("event") != 0;
    if (wanted) {
      call.client.handles.publish(event, call.function.name, call.number);
    }
    if (!blocking) {
      command.onLateFailure(this::failedLate);
      borrowed.forEach(area -> checks.lend(origin, host, area));
    }
    try {
      if (call.scheduler().submit(command, !inBackground) || blocking) {
        await(command);
      }
    } catch (RuntimeException e) {
      event.release();
      throw e;
    }
    if (wanted) {
      call.output("event", call.words(event.handle()));
      call.show("event", event::toString);
    }
  }

  /** Hosts commonly free an allocation right after its unmap, which no driver minds. */
  private void noteSvmUses(ClEvent event) {
    boolean mayFollow =
        event.type() == CommandType.SVM_UNMAP || event.type() == CommandType.SVM_FREE;
    for (ClObject object : used) {
      ClMemory svm = object instanceof ClMemory memory ? memory.svm() : null;
      if (svm != null) {
        queue.context().svm().noteUse(svm, mayFollow || !svm.equals(object) ? null : event);
      }
    }
  }

  private void await(Command command) {
    call.scheduler().awaitAll(List.of(command.event()));
    RuntimeException failure = command.failure();
    if (failure != null) {
      throw failure;
    }
    if (blocking) {
      call.showEnded(List.of(command.event()));
      call.client.host.letCallbacksRun();
      if (command.event().status() < ClEvent.COMPLETE) {
        throw ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.because(
            "an event in event_wait_list has failed");
      }
      queue.raiseLateError();
    }
  }

  private void failedLate(ClException failure) {
    queue.failedLate(failure.error());
    call.report(failure.after("the command failed after the call had returned: "));
    try {
      queue.context().notifyHost(failure.explanation());
    } catch (HostGoneException _) {
      // That is why the command failed.
    }
  }
}
