package cldb.platform.api;

import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClEvent;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClObject;
import cldb.platform.objects.ClQueue;
import cldb.platform.objects.Handles;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.trace.Problem;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.CallHandler;
import cldb.platform.wire.Connection;
import cldb.platform.wire.HostProcess;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Serves the calls of one process: dispatches them, traces them, and reports those that fail. */
final class Client implements CallHandler {
  final Platform platform;
  final HostProcess host;
  final Handles handles;

  final CountDownLatch end = new CountDownLatch(1);

  /** Of CPU and GPU, those as which this process has taken the device. */
  final AtomicLong takenAs = new AtomicLong();

  @SuppressWarnings("ThreadLocalUsage") // its threads serve this process alone, and end with it
  private final ThreadLocal<@Nullable Call> latest = new ThreadLocal<>();

  Client(Platform platform, HostProcess host, @Nullable Client parent) {
    this.platform = platform;
    this.host = host;
    this.handles = new Handles(host, platform.device, parent == null ? null : parent.handles);
  }

  long platformHandle() {
    return host.rootObjects();
  }

  long deviceHandle() {
    return host.rootObjects() + host.wordBytes();
  }

  @Override
  public long call(Connection caller, int slot, long[] words) {
    Call call =
        new Call(this, caller, ApiFunctions.TABLE.get(slot), words, platform.log.nextNumber());
    if (platform.log.wantsCalls()) {
      Tracing.begin(call);
    }
    long start = System.nanoTime();
    ClException failure = null;
    try {
      call.function.body.accept(call);
    } catch (RuntimeException | Error e) {
      failure = explain(call, e);
    }
    ErrorCode error = failure == null ? ErrorCode.SUCCESS : failure.error();
    if (platform.log.wantsCalls()) {
      platform.log.add(Tracing.end(call, error, System.nanoTime() - start));
    }
    if (failure != null) {
      call.report(failure);
    }
    if (call.function.has(ApiFunction.ERROR_OUTPUT)) {
      call.output(ApiFunction.ERROR_OUTPUT, Bytes.ints(error.code()));
    }
    latest.set(call);
    return call.function.returnsPointer ? call.result : error.code();
  }

  @Override
  public long outputFailed(Connection caller, BadPointerException failure) {
    Call call = latest.get();
    if (call == null) {
      return ErrorCode.INVALID_VALUE.code();
    }
    call.report(explain(call, failure));
    return call.function.returnsPointer ? call.result : ErrorCode.INVALID_VALUE.code();
  }

  private static ClException explain(Call call, Throwable failure) {
    if (failure instanceof BadPointerException bad) {
      return ErrorCode.INVALID_VALUE.because(
          call.nameOf(bad.address()) + " is bad: " + bad.getMessage());
    }
    return ClException.from(failure, "serving " + call.function.name);
  }

  void report(Problem problem) {
    if (!host.hasEnded()) {
      if (platform.debugging) {
        flushHostOutput();
      }
      platform.report(problem);
    }
  }

  /** Lets the user see what the host has printed so far, before it stops. */
  void flushHostOutput() {
    host.print(new byte[0]);
  }

  /** The object behind a handle, or a failure that says what the handle is instead. */
  <T extends ClObject> T object(
      Call call, String what, long handle, Class<T> type, ErrorCode error) {
    ClObject object = handles.find(handle);
    if (!type.isInstance(object)) {
      String wanted =
          type == ClMemory.class
              ? "memory object"
              : type.getSimpleName().substring(2).toLowerCase(Locale.ROOT);
      throw error.because(what + " is " + describeMisfit(handle, wanted));
    }
    if (object instanceof ClMemory
        && object.references() == 0
        && call.function.name.startsWith("clEnqueue")) {
      call.warn(
          what
              + " is "
              + object
              + ", which the host has released; it is alive only because something else still uses"
              + " it");
    }
    return type.cast(object);
  }

  String describeMisfit(long handle, String wanted) {
    if (handle == 0) {
      return "NULL";
    }
    if (handles.find(handle) != null || handle == platformHandle() || handle == deviceHandle()) {
      return spell(handle) + ", which is not a" + (wanted.startsWith("e") ? "n " : " ") + wanted;
    }
    return handles
        .formerOwner(handle)
        .map(id -> id + ", which has been released")
        .orElse(Words.address(handle) + ", which is not the handle of any " + wanted);
  }

  /** A handle as the trace shows it. */
  String spell(long handle) {
    if (handle == platformHandle() || handle == deviceHandle()) {
      return handle == platformHandle() ? "platform" : "device";
    }
    ClObject object = handles.find(handle);
    return object != null
        ? object.toString()
        : handles.formerOwner(handle).map(id -> id + " (released)").orElse(Words.address(handle));
  }

  void requireDevice(String what, long handle) {
    if (handle != deviceHandle()) {
      throw ErrorCode.INVALID_DEVICE.because(what + " is " + describeMisfit(handle, "device"));
    }
  }

  static void requireSameContext(ClObject object, ClObject other) {
    ClContext context = object.context();
    if (!context.equals(other.context())) {
      throw ErrorCode.INVALID_CONTEXT.because(
          object + " belongs to " + context + ", but " + other + " to " + other.context());
    }
  }

  @Override
  public void ended() {
    List<ClObject> left = handles.all();
    for (ClObject object : left) {
      if (object instanceof ClQueue queue) {
        platform
            .device
            .scheduler()
            .unfinishedKernel(queue)
            .ifPresent(platform.device.listener()::launchAbandoned);
      } else if (object instanceof ClContext context) {
        context.abandonedKernel().ifPresent(platform.device.listener()::launchAbandoned);
      }
    }
    platform.device.launches().cancel(host);
    platform.device.checks().hostEnded(host);
    Leaks.among(left, host.pid()).forEach(platform::report);
    platform.forget(this);
    end.countDown();
    left.reversed().forEach(this::abandon);
  }

  private void abandon(ClObject object) {
    if (object instanceof ClEvent event && event.queue() == null) {
      platform.device.scheduler().setStatus(event, ErrorCode.OUT_OF_RESOURCES.code());
    }
    for (int references = object.references(); references > 0; references--) {
      object.release();
    }
  }
}
