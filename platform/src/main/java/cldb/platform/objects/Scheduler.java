package cldb.platform.objects;

import cldb.platform.hazards.Chains;
import cldb.platform.hazards.Clock;
import cldb.platform.hazards.Stamp;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.QueueFlags;
import cldb.platform.wire.DriverServer;
import cldb.platform.wire.HostProcess;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands when the events that they wait for have ended. A command that is ready when it is
 * enqueued can run on the caller's thread, which saves two hand-offs; every other runs on its
 * process's one background thread. The scheduler's lock is never held while a command runs.
 *
 * <p>Under chaos, commands are {@linkplain HeldCommands held}, and run one at a time.
 *
 * <p>It also stamps each command with those that must come before it on any device: by its queue,
 * its wait list, and what the host had seen end when it enqueued the command.
 */
public final class Scheduler {
  /** A host that enqueues faster than commands run is made to wait, so that memory stays flat. */
  private static final int MAX_BACKLOG = 4096;

  private final Map<HostProcess, Executor> backgrounds = new WeakHashMap<>();

  /** The commands that are running, or are ready to. */
  private int active;

  private int unfinished;
  private final Chains chains = new Chains();
  private final AtomicReference<Clock> knownToHost = new AtomicReference<>(Clock.START);

  private final @Nullable HeldCommands held;

  Scheduler(OptionalLong chaos) {
    held = chaos.isPresent() ? new HeldCommands(chaos.getAsLong()) : null;
  }

  /**
   * Puts a command into its queue.
   *
   * @param here whether to run it on this thread if it is ready
   * @return whether it has run on this thread
   */
  public boolean submit(Command command, boolean here) {
    Stamp stamp;
    synchronized (this) {
      if (command.queue.unfinished.size() >= MAX_BACKLOG) {
        want(command.queue.unfinished);
        await(
            () ->
                command.queue.unfinished.size() < (held == null ? MAX_BACKLOG / 2 : 1)
                    || active == 0);
      }
      link(command);
      if (command.awaited > 0) {
        return false;
      }
      if (held != null) {
        held.noteReady(command);
        return false;
      }
      stamp = start(command, here);
    }
    if (here) {
      run(command, stamp, false);
    }
    return here;
  }

  /** Ends a user event, and returns false if it had ended before. */
  public synchronized boolean setStatus(ClEvent event, int status) {
    if (event.hasEnded()) {
      return false;
    }
    event.clock = knownToHost();
    end(event, status);
    return true;
  }

  /** The host learns that an event has ended. This takes no lock. */
  public void show(ClEvent event) {
    knownToHost.accumulateAndGet(event.clock, Clock::join);
  }

  /** Whether the host has learnt that an event has ended. */
  synchronized boolean isShown(ClEvent event) {
    return event.hasEnded() && knownToHost().includes(event.clock);
  }

  Clock knownToHost() {
    return Objects.requireNonNull(knownToHost.get());
  }

  /** Waits until all these events have ended. */
  public synchronized void awaitAll(List<ClEvent> events) {
    want(events);
    for (ClEvent event : events) {
      await(event::hasEnded);
    }
  }

  /** Waits, for the host, for the commands that are in a queue now. */
  public synchronized void finish(ClQueue queue) {
    awaitAll(List.copyOf(queue.unfinished));
    knownToHost.accumulateAndGet(queue.ended, Clock::join);
  }

  /** Waits for those commands of a queue that need no further action of the host's, or gives up. */
  public synchronized void drain(ClQueue queue, Duration patience) {
    want(queue.unfinished);
    await(() -> queue.unfinished.isEmpty() || active == 0, TimeUnit.NANOSECONDS.convert(patience));
  }

  /** The host will hear of this event by a callback, with no further call. */
  synchronized void expect(ClEvent event) {
    want(List.of(event));
  }

  /** The host asks for an event's status, and may do nothing else until it has ended. */
  public void poll(ClEvent event) {
    if (held != null) {
      synchronized (this) {
        if (held.countPoll(event)) {
          want(List.of(event));
          await(() -> event.hasEnded() || active == 0);
        }
      }
    }
  }

  private void want(Collection<ClEvent> events) {
    if (held != null) {
      held.want(events);
      startHeld(held);
    }
  }

  private void startHeld(HeldCommands commands) {
    Command next = active == 0 ? commands.take() : null;
    if (next != null) {
      start(next, false);
    }
  }

  /** Whether a command waits for this event. */
  public synchronized boolean isAwaited(ClEvent event) {
    return !event.dependents.isEmpty();
  }

  /** The kernel of the oldest launch in a queue that has not ended. */
  public synchronized Optional<String> unfinishedKernel(ClQueue queue) {
    return queue.unfinished.stream().flatMap(event -> event.kernelName().stream()).findFirst();
  }

  synchronized int unfinished(ClQueue queue) {
    return queue.unfinished.size();
  }

  private void link(Command command) {
    ClQueue queue = command.queue;
    CommandType type = command.event().type();
    boolean inOrder = (queue.flags() & QueueFlags.OUT_OF_ORDER) == 0;
    command.after = knownToHost();
    unfinished++;
    command.waitList.forEach(event -> dependOn(event, command));
    if (!inOrder
        && command.waitList.isEmpty()
        && (type == CommandType.MARKER || type == CommandType.BARRIER)) {
      dependOnAll(queue, command);
    } else if (queue.fence != null) {
      dependOn(queue.fence, command);
    }
    if (inOrder || type == CommandType.BARRIER) {
      queue.fence = command.event();
    }
    queue.unfinished.add(command.event());
  }

  private void dependOnAll(ClQueue queue, Command command) {
    command.after = command.after.join(queue.ended);
    for (ClEvent event : queue.unfinished.reversed()) {
      dependOn(event, command);
      if (event.equals(queue.gatherer)) {
        break;
      }
    }
    queue.gatherer = command.event();
  }

  private void dependOn(ClEvent event, Command command) {
    if (event.hasEnded()) {
      command.after = command.after.join(event.clock);
    } else {
      event.dependents.add(command);
      command.awaited++;
      if (held != null) {
        held.notePrerequisite(command, event);
      }
    }
  }

  private Stamp start(Command command, boolean here) {
    active++;
    Stamp stamp = chains.stamp(command.after, unfinished == 1 ? knownToHost() : Clock.START);
    command.event().clock = stamp.clock();
    command.event().advance(ClEvent.SUBMITTED);
    if (!here) {
      backgrounds
          .computeIfAbsent(command.host, _ -> oneThread())
          .execute(() -> run(command, stamp, true));
    }
    return stamp;
  }

  private static Executor oneThread() {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        DriverServer.threads("cldb-commands"));
  }

  private void run(Command command, Stamp stamp, boolean late) {
    int status = ErrorCode.OUT_OF_RESOURCES.code();
    try {
      status = command.perform(stamp, late);
    } finally {
      synchronized (this) {
        active--;
        unfinished--;
        command.queue.ended = command.queue.ended.join(stamp.clock());
        command.queue.unfinished.remove(command.event());
        end(command.event(), status);
      }
      command.event().letGo();
    }
  }

  private void end(ClEvent event, int status) {
    event.advance(status);
    for (Command dependent : event.dependents) {
      dependent.after = dependent.after.join(event.clock);
      if (--dependent.awaited > 0) {
        continue;
      }
      if (held == null) {
        start(dependent, false);
      } else {
        held.noteReady(dependent);
      }
    }
    event.dependents.clear();
    if (held != null) {
      held.forget(event);
      startHeld(held);
    }
    notifyAll();
  }

  private void await(BooleanSupplier condition) {
    await(condition, Long.MAX_VALUE);
  }

  private synchronized void await(BooleanSupplier condition, long patienceNs) {
    try {
      for (long left = patienceNs; left > 0 && !condition.getAsBoolean(); ) {
        long start = System.nanoTime();
        TimeUnit.NANOSECONDS.timedWait(this, left);
        left -= System.nanoTime() - start;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
