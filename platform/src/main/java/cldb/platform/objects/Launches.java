package cldb.platform.objects;

import cldb.platform.log.LaunchRange;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.objects.ApiListener.Launching;
import cldb.platform.programs.Signature;
import cldb.platform.spec.ClException;
import cldb.platform.wire.HostProcess;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Hands the launches of a host to its listener, as many at a time as that allows. */
public final class Launches {
  /** How long a cancelled launch on the engine may take to say where it was, on a busy machine. */
  public static final Duration ENGINE_PATIENCE = Duration.ofSeconds(10);

  /** Handing a launch to another thread and back costs about a tenth of this. */
  private static final long QUICK_NS = 1_000_000;

  /**
   * What a host has enqueued.
   *
   * @param staysOnDevice whether it only has to take its place in the real device's queue
   */
  public record Request(
      ClKernel kernel,
      List<KernelArgument> arguments,
      List<ClMemory> svm,
      LaunchRange range,
      boolean staysOnDevice) {}

  private final ApiListener listener;

  /** For each kernel, the size of its latest launch if that was quick. */
  private final Map<Signature, Double> quickSizes =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Object commonTurn = new Object();
  private final Map<HostProcess, Object> turns = Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<HostProcess, RunningLaunch> running = new ConcurrentHashMap<>();
  private final Set<HostProcess> cancelled =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private final Map<String, Long> countsByKernel = new ConcurrentHashMap<>();
  private final AtomicLong count = new AtomicLong();

  Launches(ApiListener listener) {
    this.listener = listener;
  }

  /** Whether this launch will probably take less time than its host would gain by not waiting. */
  public boolean isQuick(ClKernel kernel, LaunchRange range) {
    return range.workItems() <= quickSizes.getOrDefault(kernel.signature(), 0.0);
  }

  /** Whether launches may still be running on the real device when their commands have ended. */
  public boolean queuesOnDevice() {
    return listener.launching() == Launching.QUEUED_ON_DEVICE;
  }

  /** Whether nothing has to come back from the device at the end of such a launch. */
  public boolean mayStayOnDevice(ClKernel kernel, List<KernelArgument> arguments) {
    if (!isSilentOnDevice(kernel)) {
      return false;
    }
    for (KernelArgument argument : arguments) {
      if (argument instanceof KernelArgument.Memory(ClMemory memory) && memory.backing() != null) {
        return false;
      }
    }
    return true;
  }

  private boolean isSilentOnDevice(ClKernel kernel) {
    return queuesOnDevice() && !kernel.executable.mayPrint();
  }

  /** Runs a launch, and tells whether that was on the engine. */
  public boolean run(HostProcess host, RunLog log, Origin origin, Request request) {
    if (request.range.isEmpty()) {
      return false;
    }
    Object turn =
        listener.launching() == Launching.ONE_AT_A_TIME
            ? commonTurn
            : turns.computeIfAbsent(host, _ -> new Object());
    synchronized (turn) {
      long nth = countsByKernel.merge(request.kernel.signature().name(), 1L, Long::sum);
      boolean isSilent = isSilentOnDevice(request.kernel);
      return run(
          new RunningLaunch(count.incrementAndGet(), nth, host, log, origin, request, isSilent),
          request);
    }
  }

  private boolean run(RunningLaunch launch, Request request) {
    running.put(launch.host, launch);
    long start = System.nanoTime();
    try {
      if (launch.host.hasEnded()) {
        if (!cancelled.contains(launch.host)) {
          listener.launchAbandoned(launch.kernelName()); // It leaves before its queue is looked at.
        }
        throw new CancellationException();
      }
      listener.launch(launch);
      return launch.ranOnEngine;
    } catch (RuntimeException | Error e) {
      throw ClException.from(e, "running kernel '" + launch.kernelName() + "'");
    } finally {
      running.remove(launch.host);
      launch.finish();
      if (!request.staysOnDevice) {
        boolean wasQuick = System.nanoTime() - start < QUICK_NS;
        quickSizes.put(request.kernel.signature(), wasQuick ? request.range.workItems() : 0);
      }
    }
  }

  /** Cancels the launch of a process that has ended. */
  public void cancel(HostProcess host) {
    cancelled.add(host);
    RunningLaunch launch = running.get(host);
    if (launch != null) {
      launch.cancel();
    }
  }
}
