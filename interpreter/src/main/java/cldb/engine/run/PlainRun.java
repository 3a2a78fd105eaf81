package cldb.engine.run;

import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.FaultTally;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.Halt;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.exec.PreparedKernel;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Journal;
import cldb.engine.spot.IdleChecks;
import cldb.engine.spot.SpotCheck;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One launch, run to its end. A fault is counted and the kernel goes on.
 *
 * <p>A launch that may be short is first tried in the interpreter. If it turns out long, its writes
 * are undone and it starts again in the JVM tier, so that not even one long work-group stays slow.
 */
public final class PlainRun {
  /** A trial that prints more is no short launch. */
  private static final int MAX_HELD_BYTES = 1 << 20;

  private final Launch launch;
  private final Settings settings;
  private final LaunchOutput output;
  private volatile boolean cancelled;
  private volatile @Nullable BoundLaunch running;

  public PlainRun(Launch launch, Settings settings, LaunchOutput output) {
    this.launch = Lockstep.arrange(launch);
    this.settings = settings;
    this.output = output;
  }

  /** Throws ResourceException when the launch needs more memory than there is. */
  public List<FaultCount> run() {
    List<FaultCount> spotted = SpotCheck.of(launch, settings).findings();
    List<FaultCount> faults = runAllGroups();
    return spotted.isEmpty() ? faults : Stream.concat(faults.stream(), spotted.stream()).toList();
  }

  private List<FaultCount> runAllGroups() {
    try (BoundLaunch bound = new BoundLaunch(launch, IdleChecks.leftOut(launch, settings))) {
      running = bound;
      if (cancelled) {
        return List.of();
      }
      boolean interprets = bound.prefersInterpreter(launch.range().groupCount());
      if (interprets && settings.tier() == Settings.Tier.AUTO) {
        Trial trial = new Trial();
        if (trial.finishes(bound)) {
          return trial.commit();
        }
        interprets = false;
      }
      return new ParallelRun(bound, output, interprets)
          .run(0, launch.range().groupCount())
          .counts();
    }
  }

  /** Makes {@link #run} return soon, leaving the buffers half written. Any thread may call it. */
  public void cancel() {
    cancelled = true;
    BoundLaunch bound = running;
    if (bound != null) {
      bound.halt.raise();
    }
  }

  /** If so, {@link #run} has returned as usual, but perhaps with its work half done. */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Holds back what the launch says until it is known to stay in the interpreter. */
  private final class Trial implements Monitor {
    private final FaultTally faults = new FaultTally();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream(0);

    /** If not, it leaves the buffers as they were. */
    boolean finishes(BoundLaunch bound) {
      try (Journal journal = new Journal();
          InterpretedGroup group = new InterpretedGroup(bound, this)) {
        bound.memory().journalTo(journal);
        if (runsWithinBudget(group, bound.kernel())) {
          return true;
        }
        journal.undoTo(0);
        bound.kernel().chargeInterpreter(bound.kernel().interpreterBudget());
        return false;
      } finally {
        bound.memory().journalTo(null);
      }
    }

    private boolean runsWithinBudget(InterpretedGroup group, PreparedKernel kernel) {
      long groups = launch.range().groupCount();
      long budget = kernel.interpreterBudget();
      long spent = 0;
      try {
        for (long id = 0; id < groups; id++) {
          group.begin(id);
          // Groups are much alike, so the first few tell what all will take.
          long allowed = Math.min(budget, 2 * budget / groups * (id + 1)) - spent;
          while (!group.isFinished() && group.executed() < allowed) {
            group.advance(allowed - group.executed());
          }
          if (!group.isFinished()) {
            return false;
          }
          spent += group.executed();
        }
      } catch (Halt _) {
        return false;
      }
      kernel.chargeInterpreter(spent);
      return true;
    }

    List<FaultCount> commit() {
      if (printed.size() > 0) {
        output.print(printed.toByteArray());
      }
      return faults.counts();
    }

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      faults.add(item, kind, fault);
    }

    @Override
    public void print(byte[] text) {
      if (printed.size() > MAX_HELD_BYTES) {
        throw new Halt();
      }
      printed.writeBytes(text);
    }

    @Override
    public void notice(String message) {
      output.notice(message);
    }
  }
}
