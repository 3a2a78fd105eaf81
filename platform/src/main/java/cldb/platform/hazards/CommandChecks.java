package cldb.platform.hazards;

import cldb.engine.fault.CheckKind;
import cldb.engine.touch.Touches;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.HostArea;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.RunListener;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.trace.Problem;
import cldb.platform.wire.HostMemory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The checks between the commands of one host. It listens to the run's log, and is told what that
 * does not show: the order that the host has asked for, and when the host has waited. Races are
 * reported with no lock held, since a debugger stops there. Safe for any thread.
 */
public final class CommandChecks implements RunListener {
  /** More places than anyone reads of. */
  private static final int MOST_PLACES = 1000;

  private final Function<CheckKind, Depth> depths;
  private final Predicate<BuiltProgram> isReplaced;
  private final Consumer<Problem> problems;
  private final Supplier<Clock> knownToHost;
  private final Races races = new Races();
  private final UnwrittenBytes unwritten = new UnwrittenBytes();
  private final Map<List<Object>, Problem> firstAtPlace = new ConcurrentHashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // it holds a value only while a command runs
  private final ThreadLocal<Races.@Nullable Turn> current = new ThreadLocal<>();

  private final AtomicInteger queues = new AtomicInteger();
  private volatile boolean hasLoans;

  /**
   * Checks that begin with the run.
   *
   * @param depths asked at each command, since a debugger can change the answer
   * @param isReplaced whether a program's launches run other code, so that trying them says nothing
   * @param knownToHost the commands whose end the host has seen; it must take no lock
   */
  public CommandChecks(
      Function<CheckKind, Depth> depths,
      Predicate<BuiltProgram> isReplaced,
      Consumer<Problem> problems,
      Supplier<Clock> knownToHost) {
    this.depths = depths;
    this.isReplaced = isReplaced;
    this.problems = problems;
    this.knownToHost = knownToHost;
  }

  /** While a host has one queue, which is in order, no two commands can race. */
  public void queueMade(boolean inOrder) {
    queues.addAndGet(inOrder ? 1 : 2);
  }

  /** A call that does not block is about to enqueue a command that may read this area. */
  public void lend(Origin origin, HostMemory host, HostArea area) {
    Depth depth = depths.apply(CheckKind.DATA_RACE);
    if (depth != Depth.OFF) {
      synchronized (this) {
        hasLoans = true;
        races.loans.lend(origin, host, Regions.bytes(area), depth);
      }
    }
  }

  /** Does the work of a command, whose entries come to the log on this thread. */
  public void run(Stamp stamp, HostMemory host, Runnable work) {
    if (depths.apply(CheckKind.DATA_RACE) == Depth.OFF) {
      work.run();
      return;
    }
    var turn = new Races.Turn(stamp, host);
    current.set(turn);
    try {
      work.run();
    } finally {
      current.set(null);
      report(turn.found);
    }
  }

  /** Does work that no queue has a part in, such as giving a new buffer the host's data. */
  public void runInCall(HostMemory host, Runnable work) {
    run(new Stamp(0, knownToHost.get(), Clock.START), host, work);
  }

  /** The command that is running on this thread frees shared virtual memory. */
  public synchronized void frees(Origin origin, Area whole) {
    Races.Turn turn = current.get();
    if (turn != null) {
      races.frees(origin, turn, whole);
    }
  }

  /** A call is about to return that has shown the host the end of some commands. */
  public void awaited(Origin waiter) {
    if (hasLoans) {
      List<Race> found = new ArrayList<>(0);
      synchronized (this) {
        races.loans.awaited(knownToHost.get(), waiter, found::add);
      }
      report(found);
    }
  }

  /** A callback is about to show the host the end of some commands. This never waits. */
  public void calledBack() {
    races.loans.calledBack(knownToHost.get());
  }

  /** Comes before the host sets a user event. */
  public synchronized void userEventSet() {
    races.loans.forgetUnstarted();
  }

  /** A process has ended. */
  public void hostEnded(HostMemory host) {
    List<Race> found = new ArrayList<>(0);
    synchronized (this) {
      races.hostEnded(host, found::add);
    }
    report(found);
  }

  @Override
  public synchronized void starting(Entry entry) {
    Races.Turn turn = current.get();
    if (entry.command() instanceof LoggedCommand.Launch launch) {
      var trials = new Trials(launch, isReplaced.test(launch.program()));
      if (turn != null) {
        Depth depth = depths.apply(CheckKind.DATA_RACE);
        // A kernel's first launch may come before the queue that it races with is made.
        Touches touches =
            queues.get() > 1 || Races.usesHostMemory(turn)
                ? trials.touches(depth)
                : launch.nth() == 1 ? trials.glance(depth) : Touches.UNKNOWN;
        races.launch(entry, turn, launch, touches);
      }
      unwritten.launch(launch, trials, depths.apply(CheckKind.UNINITIALIZED));
      return;
    }
    unwritten.starting(entry);
    if (entry.command() instanceof LoggedCommand.Release(LoggedMemory memory)) {
      races.released(memory);
    } else if (turn != null) {
      races.starting(entry, turn);
    }
  }

  @Override
  public synchronized void ended(Entry entry, boolean completed) {
    Races.Turn turn = current.get();
    if (entry.command() instanceof LoggedCommand.Launch launch) {
      unwritten.launchEnded(launch, isReplaced.test(launch.program()));
    }
    if (turn != null) {
      hasLoans |= entry.command() instanceof LoggedCommand.Read;
      races.ended(entry, turn, completed, depths.apply(CheckKind.DATA_RACE));
    }
  }

  /** A repeat gets the words of the first race at its place, so that it is only counted. */
  private void report(List<Race> found) {
    Set<List<Object>> places = found.isEmpty() ? Set.of() : new HashSet<>();
    for (Race race : found) {
      List<Object> place = race.place();
      if (places.add(place)
          && (firstAtPlace.size() < MOST_PLACES || firstAtPlace.containsKey(place))) {
        problems.accept(firstAtPlace.computeIfAbsent(place, _ -> race.asProblem()));
      }
    }
  }
}
