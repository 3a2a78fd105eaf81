package cldb.platform.objects;

import cldb.platform.log.LaunchRange;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.programs.Signature;
import cldb.platform.spec.ClException;
import cldb.platform.wire.HostProcess;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Hands the launches of a host to its listener, one at a time. */
public final class Launches {
  /** Handing a launch to another thread and back costs about a tenth of this. */
  private static final long QUICK_NS = 1_000_000;

  private final ApiListener listener;

  /** For each kernel, the size of its latest launch if that was quick. */
  private final Map<Signature, Double> quickSizes =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<String, Long> countsByKernel = new HashMap<>();
  private long count;
  private volatile @Nullable RunningLaunch current;

  Launches(ApiListener listener) {
    this.listener = listener;
  }

  /** Whether this launch will probably take less time than its host would gain by not waiting. */
  public boolean isQuick(ClKernel kernel, LaunchRange range) {
    return range.workItems() <= quickSizes.getOrDefault(kernel.signature(), 0.0);
  }

  /** Runs a launch to its end, and tells whether that was on the engine. */
  public synchronized boolean run(
      HostProcess host,
      RunLog log,
      Origin origin,
      ClKernel kernel,
      List<KernelArgument> arguments,
      List<ClMemory> svm,
      LaunchRange range) {
    if (range.isEmpty()) {
      return false;
    }
    long nth = countsByKernel.merge(kernel.signature().name(), 1L, Long::sum);
    RunningLaunch launch =
        new RunningLaunch(++count, nth, host, log, origin, kernel, arguments, svm, range);
    current = launch;
    long start = System.nanoTime();
    try {
      if (host.hasEnded()) {
        throw new CancellationException();
      }
      listener.launch(launch);
      return launch.ranOnEngine;
    } catch (RuntimeException | Error e) {
      throw ClException.from(e, "running kernel '" + launch.kernelName() + "'");
    } finally {
      current = null;
      launch.finish();
      quickSizes.put(
          kernel.signature(), System.nanoTime() - start < QUICK_NS ? range.workItems() : 0);
    }
  }

  /** Cancels the launch of a process that has ended. */
  public void cancel(HostProcess host) {
    RunningLaunch launch = current;
    if (launch != null && launch.host.equals(host)) {
      launch.cancel();
    }
  }
}
