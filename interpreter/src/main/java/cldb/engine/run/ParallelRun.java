package cldb.engine.run;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.FaultTally;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.run.OrderedOutput.Stretch;
import cldb.frontend.source.Span;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rest of a launch on all cores. Threads claim stretches of groups in order, each with a
 * runner and a tally of faults of its own, and {@link OrderedOutput} puts their prints back in
 * order. A thread that ends early raises the halt flag, which ends the others.
 */
public final class ParallelRun {
  /** Enough to even out groups of unequal length, and few enough to cost nothing. */
  private static final long STRETCHES_PER_THREAD = 32;

  private final BoundLaunch launch;
  private final LaunchOutput output;
  private final BiPredicate<CheckKind, Span> halting;
  private final FaultTally faults = new FaultTally();
  private final AtomicLong unclaimed = new AtomicLong();
  private volatile @Nullable OrderedOutput ordered;
  private boolean noticed;

  /** A fault that {@code halting} accepts ends the run. */
  public ParallelRun(
      BoundLaunch launch, LaunchOutput output, BiPredicate<CheckKind, Span> halting) {
    this.launch = launch;
    this.output = output;
    this.halting = halting;
  }

  /** Tells whether every group ran. If not, the launch's halt flag is up. */
  public boolean run(long firstGroup, Optional<CompiledKernel> compiled) {
    Function<Monitor, GroupRunner> runners =
        monitor ->
            compiled.isPresent()
                ? compiled.get().runner(launch, monitor)
                : new InterpretedGroup(launch, monitor);
    long groups = launch.range().groupCount() - firstGroup;
    int threads = Math.clamp(groups, 1, Cores.forLaunch(launch));
    long length = Math.max(1, groups / (threads * STRETCHES_PER_THREAD));
    OrderedOutput printer = new OrderedOutput(output, launch.halt, firstGroup);
    ordered = printer;
    unclaimed.set(firstGroup);
    Cores.run(threads, _ -> new Worker(printer, length).work(runners));
    return printer.head() == launch.range().groupCount();
  }

  public FaultTally faults() {
    return faults;
  }

  /** The groups before this one have finished. Any thread may ask. */
  public long groupsDone() {
    OrderedOutput printer = ordered;
    return printer == null ? 0 : printer.head();
  }

  /** The last print that went out. */
  public Mark printed() {
    OrderedOutput printer = ordered;
    return printer == null ? Mark.NONE : printer.printed();
  }

  private final class Worker implements Monitor {
    private final OrderedOutput printer;
    private final long length;
    private final FaultTally found = new FaultTally();
    private Stretch stretch = new Stretch(0, 0);
    private @Nullable GroupRunner running;

    Worker(OrderedOutput printer, long length) {
      this.printer = printer;
      this.length = length;
    }

    void work(Function<Monitor, GroupRunner> runners) {
      boolean failed = true;
      try (GroupRunner runner = runners.apply(this)) {
        running = runner;
        while (claim()) {
          runner.run(stretch.first, stretch.end);
          printer.finish(stretch);
        }
        failed = false;
      } catch (Halt _) {
        // The others are told below.
      } finally {
        if (failed) {
          launch.halt.set(true);
        }
        synchronized (faults) {
          faults.addAll(found);
        }
      }
    }

    private boolean claim() {
      long first = unclaimed.getAndAdd(length);
      stretch = new Stretch(first, Math.min(first + length, launch.range().groupCount()));
      return first < stretch.end;
    }

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      if (halting.test(kind, item.span())) {
        throw new Halt();
      }
      found.add(item, kind, fault);
    }

    @Override
    public void print(byte[] text) {
      printer.print(stretch, Objects.requireNonNull(running).groupLinearId(), text);
    }

    @Override
    public void notice(String message) {
      synchronized (printer) {
        // Every thread is likely to stall in the same place.
        if (!noticed) {
          noticed = true;
          output.notice(message);
        }
      }
    }
  }
}
