package cldb.engine.run;

import cldb.engine.LaunchOutput;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.FaultTally;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.exec.HaltFlag;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.run.OrderedOutput.Stretch;
import cldb.engine.sharing.Sharing;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs some neighbouring groups on several threads, once. Threads claim stretches of groups in
 * order, each with a runner and a tally of faults of its own, and {@link OrderedOutput} puts their
 * prints back in order.
 *
 * <p>Unless the launch's {@link Sharing} is harmless, the run is a guess. Each thread then keeps a
 * {@link Footprint} and prints are held back, until the footprints show that the result is that of
 * the plain order.
 */
public final class Wave {
  /** How often a guess that takes long is looked at. */
  private static final long PATIENCE_MILLISECONDS = 200;

  /** Prints are held for no more looks than this, since the kernel may never end. */
  private static final int LOOKS_WITH_PRINTS = 10;

  /** How a run ended. */
  public enum Result {
    /** Every group ran, with the result of the plain order. */
    FINISHED,
    /** Some groups have not run, or only in part. */
    STOPPED,
    /** Groups on different threads met in memory, so nothing of the run counts. */
    COLLIDED
  }

  private final BoundLaunch launch;
  private final Sharing sharing;
  private final LaunchOutput output;
  private final Stops stops;
  private final HaltFlag lookUp;
  private final HeldOutput held = new HeldOutput();
  private final List<Footprint> footprints = new ArrayList<>();
  private final FaultTally faults = new FaultTally();
  private final long first;
  private long end;
  private long limitNanos = Claims.NO_LIMIT;
  private final OrderedOutput printer;
  private volatile boolean stopped;
  private boolean noticed;
  private @Nullable Set<Buffer> inputs;
  private @Nullable Halted halted;

  /** Where a thread was when the halt flag stopped it. */
  record Halted(long group, WorkItemId workItem, Span span) {}

  /** For the groups from {@code first} up to {@code end}. */
  public Wave(
      BoundLaunch launch, long first, long end, Sharing sharing, LaunchOutput output, Stops stops) {
    this.launch = launch;
    this.end = end;
    this.sharing = sharing;
    this.output = output;
    this.stops = stops;
    lookUp = launch.halt.follower();
    this.first = first;
    printer = new OrderedOutput(isGuess() ? held : output, lookUp, first);
  }

  /** Gives each thread a shadow of its own, in which these buffers are known to be only read. */
  void checkApart(Set<Buffer> onlyRead) {
    inputs = onlyRead;
  }

  /** Lets it leave out the groups that it has not come to after about this long. */
  public void limitTo(long nanos) {
    limitNanos = nanos;
  }

  /** Once it has run, the group after the last that it took up. */
  public long end() {
    return end;
  }

  private boolean isGuess() {
    return !sharing.isHarmless();
  }

  /** Compiled code must note the sharing's tracked buffers. With none, groups are interpreted. */
  public Result run(Optional<CompiledKernel> compiled, int cores) {
    int threads = Math.clamp(end - first, 1, cores);
    Claims claims = new Claims(first, end, threads, limitNanos);
    while (isGuess() && footprints.size() < threads) {
      footprints.add(sharing.footprint(threads));
    }
    CountDownLatch working = new CountDownLatch(threads);
    Cores.run(
        isGuess() ? threads + 1 : threads,
        thread -> {
          if (thread == threads) {
            watch(working);
            return;
          }
          try {
            new Worker(claims).work(compiled, isGuess() ? footprints.get(thread) : null);
          } finally {
            working.countDown();
          }
        });
    end = claims.end();
    if (isGuess() && Footprint.collide(footprints)) {
      return Result.COLLIDED;
    }
    return stopped ? Result.STOPPED : Result.FINISHED;
  }

  /** A group that has read a value out of order may never end, so the proof cannot wait for it. */
  private void watch(CountDownLatch working) {
    try {
      int looksWithPrints = 0;
      while (!working.await(PATIENCE_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        looksWithPrints += held.isEmpty() ? 0 : 1;
        if (looksWithPrints > LOOKS_WITH_PRINTS
            || holdsUpTransfer()
            || Footprint.collide(footprints)) {
          stop();
        }
      }
    } catch (InterruptedException _) {
      stop();
    }
  }

  /** The kernel may be waiting for what the transfer writes. */
  private boolean holdsUpTransfer() {
    Journal journal = launch.memory().journal();
    return journal != null && journal.holdsUpTransfer();
  }

  private void stop() {
    stopped = true;
    lookUp.raise();
  }

  /** Lets out what a guess has printed, once it is known to count. */
  void releasePrints() {
    held.releaseTo(output);
  }

  /** The place of the earliest group that the halt flag stopped. */
  synchronized @Nullable Halted halted() {
    return halted;
  }

  private synchronized void noteHalted(GroupRunner runner) {
    if (halted == null || runner.groupLinearId() < halted.group) {
      halted = new Halted(runner.groupLinearId(), runner.id(), runner.span());
    }
  }

  public FaultTally faults() {
    return faults;
  }

  /** The groups before this one have finished. Any thread may ask. */
  public long groupsDone() {
    return printer.head();
  }

  /** The last print that went out. */
  public OutputPosition printed() {
    return printer.printed();
  }

  private final class Worker implements Monitor {
    private final Claims.Claimant claimant;
    private final FaultTally found = new FaultTally();
    private Stretch stretch = new Stretch(0, 0);
    private @Nullable GroupRunner running;

    Worker(Claims claims) {
      claimant = claims.new Claimant();
    }

    void work(Optional<CompiledKernel> compiled, @Nullable Footprint footprint) {
      boolean failed = true;
      try (Instrumentation.Shadow own = inputs == null ? null : launch.startShadow(inputs);
          GroupRunner runner =
              compiled.isPresent()
                  ? compiled.get().runner(launch, this)
                  : new InterpretedGroup(launch, this)) {
        running = runner;
        runner.runBeside(lookUp, footprint);
        if (own != null) {
          runner.useShadow(own);
        }
        while (claim()) {
          runner.run(stretch.first, stretch.end);
          printer.finish(stretch);
        }
        failed = false;
      } catch (Halt _) {
        // The others are told below.
      } finally {
        if (failed) {
          stop();
        }
        synchronized (faults) {
          faults.addAll(found);
        }
      }
    }

    private boolean claim() {
      stretch = claimant.next();
      return stretch.first < stretch.end;
    }

    private static void haltIf(boolean condition) {
      if (condition) {
        throw new Halt();
      }
    }

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      haltIf(stops.atFault(kind, item.span()));
      found.add(item, kind, fault);
    }

    @Override
    public void print(byte[] text) {
      haltIf(stops.atOutput());
      printer.print(stretch, Objects.requireNonNull(running).groupLinearId(), text);
    }

    @Override
    public void notice(String message) {
      haltIf(isGuess() || stops.atOutput());
      synchronized (printer) {
        // Every thread is likely to stall in the same place.
        if (!noticed) {
          noticed = true;
          output.notice(message);
        }
      }
    }

    @Override
    public void hook(GroupContext item, int id, long bits) {
      haltIf(stops.atHook(id));
    }

    @Override
    public void hookFailed(GroupContext item, int id, CheckKind kind) {
      haltIf(stops.atHook(id));
    }

    @Override
    public void halting() {
      noteHalted(Objects.requireNonNull(running));
      haltIf(stopped || stops.atHalt());
    }
  }
}
