package cldb.platform.log;

import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Puts the commands of one run in order, and shows them to listeners. Safe for any thread. */
public final class RunLog {
  private final List<RunListener> listeners = new CopyOnWriteArrayList<>();
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile boolean oneAtATime;
  private long count;

  /** Adds a listener, before the run's first command. */
  public void listen(RunListener listener) {
    listeners.add(listener);
    oneAtATime |= listener.needsOneAtATime();
  }

  /** Whether a listener needs each command to end before the next starts. */
  public boolean isOneAtATime() {
    return oneAtATime;
  }

  /** Does the work of a command, between telling of its start and of its end. */
  public void run(Origin origin, LoggedCommand command, Runnable work) {
    if (listeners.isEmpty()) {
      work.run();
      return;
    }
    boolean takesTurn = oneAtATime;
    if (takesTurn) {
      turn.lock();
    }
    try {
      tellAround(origin, command, work);
    } finally {
      if (takesTurn) {
        turn.unlock();
      }
    }
  }

  /**
   * Keeps commands from starting until this thread calls {@link #letGo}, if a listener needs one at
   * a time. False if one is still running on another thread when the time is up.
   */
  public boolean hold(Duration patience) {
    try {
      return turn.tryLock(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Ends a {@link #hold}. */
  public void letGo() {
    turn.unlock();
  }

  /** Tells of a command that moves no bytes, and so waits for no other. */
  public void note(Origin origin, LoggedCommand command) {
    if (!listeners.isEmpty()) {
      synchronized (this) {
        end(start(origin, command), true);
      }
    }
  }

  /** Tells of a host's new executable. */
  public void programBuilt(BuiltProgram program) {
    listeners.forEach(listener -> listener.programBuilt(program));
  }

  /** Tells that no further launch will use an executable. */
  public void programReleased(BuiltProgram program) {
    listeners.forEach(listener -> listener.programReleased(program));
  }

  /** Tells of one occurrence of a host's mistake. */
  public void problem(Problem problem) {
    listeners.forEach(listener -> listener.problem(problem));
  }

  private void tellAround(Origin origin, LoggedCommand command, Runnable work) {
    Entry entry = start(origin, command);
    boolean completed = false;
    try {
      work.run();
      completed = true;
    } finally {
      end(entry, completed);
    }
  }

  private synchronized Entry start(Origin origin, LoggedCommand command) {
    var entry = new Entry(++count, origin, command);
    for (RunListener listener : listeners) {
      listener.starting(entry);
    }
    return entry;
  }

  private synchronized void end(Entry entry, boolean completed) {
    for (RunListener listener : listeners) {
      listener.ended(entry, completed);
    }
  }
}
