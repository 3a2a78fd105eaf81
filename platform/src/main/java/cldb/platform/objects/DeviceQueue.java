package cldb.platform.objects;

import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A context's queue on the real device. A launch that nobody can wait for by an event ends, for the
 * scheduler, once it stands in this queue. Whatever could show the host its end waits for it here.
 */
final class DeviceQueue {
  /**
   * A host that launches faster than the device runs is made to wait, so that memory stays flat.
   */
  private static final int MOST_STARTED = 4096;

  private final RealDevice device;

  /** The kernels that have been started since the queue was last seen empty. */
  private final SequencedSet<String> kernels = new LinkedHashSet<>();

  private volatile long started;
  private volatile long awaited;
  private volatile boolean hasFailed;

  DeviceQueue(RealDevice device) {
    this.device = device;
  }

  RealDevice device() {
    return device;
  }

  /** Whether a kernel may still be running. */
  boolean isBusy() {
    return awaited < started;
  }

  /** One in which a kernel has failed, or may run for ever, is of no use to another context. */
  boolean isReusable() {
    return !isBusy() && !hasFailed;
  }

  void noteStart(String kernel) {
    synchronized (this) {
      kernels.addLast(kernel);
      started++;
    }
    if (started - awaited >= MOST_STARTED) {
      await();
    }
  }

  /** Waits for the kernels that have been started so far, and throws once if one has failed. */
  void await() {
    if (!isBusy()) {
      return;
    }
    long goal = started;
    try {
      device.finish(names());
    } catch (DeviceException e) {
      hasFailed = true;
      throw e;
    } finally {
      synchronized (this) {
        awaited = Math.max(awaited, goal);
        if (!isBusy()) {
          kernels.clear();
        }
      }
    }
  }

  /** The latest kernel, unless all end well in the time given. */
  Optional<String> unfinishedAfter(Duration patience) {
    Optional<String> latest = latest();
    if (latest.isEmpty()) {
      return latest;
    }
    return CompletableFuture.runAsync(this::await, Thread.ofPlatform().daemon()::start)
        .orTimeout(patience.toNanos(), TimeUnit.NANOSECONDS)
        .handle((_, failure) -> latest.filter(_ -> failure != null))
        .join();
  }

  private synchronized Optional<String> latest() {
    return kernels.reversed().stream().findFirst();
  }

  private synchronized String names() {
    return "kernel '" + String.join("' or '", kernels) + "'";
  }
}
