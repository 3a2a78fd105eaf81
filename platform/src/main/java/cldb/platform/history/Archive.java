package cldb.platform.history;

import cldb.engine.memory.ResourceException;
import cldb.platform.history.Snapshots.Snapshot;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps and snapshots that are kept, within a budget. Its own lock guards it. */
final class Archive {
  private static final int MOST_SNAPSHOTS = 48;

  /** With fewer, the way to a launch gets long; so from here on the oldest history goes. */
  private static final int FEWEST_SNAPSHOTS = 12;

  /** A stretch that is replayed in less time than this needs no snapshot. */
  private static final long LEAST_GAP_NANOS = 1_000_000;

  private static final long NANOS_PER_MEMORY = 200;
  private static final long MEASURABLE_BYTES = 1 << 20;

  private static final long DROPPED_PER_COLLECTION = 100_000;

  final BlockStore store;
  final Snapshots snapshots = new Snapshots();
  final VariableMemories variables = new VariableMemories();
  final Map<LoggedMemory, TrackedMemory> tracks = new HashMap<>();

  /** Someone is in the past, so nothing may be dropped. */
  private boolean isVisited;

  private boolean isClosed;

  private final Budget budget;
  private final List<HistoryStep> steps = new ArrayList<>();
  private final ProgramWeights programs = new ProgramWeights();
  private long first;
  private long work;
  private long workAtSnapshot;

  /** Before this much work, no snapshot can be due. */
  private long workAtNextLook;

  private double nanosPerByte = 1;
  private String loss = "";

  Archive(Budget budget) {
    this.budget = budget;
    this.store = new BlockStore(budget.memoryBytes());
    workAtNextLook = budget.snapshotRatio() * LEAST_GAP_NANOS;
    snapshots.add(new Snapshot(0, 0, Map.of()));
  }

  /** False from a loss of everything until the next snapshot. */
  boolean isKeeping() {
    return snapshots.count() > 0;
  }

  long first() {
    return first;
  }

  long end() {
    return first + steps.size();
  }

  List<HistoryStep> steps() {
    return List.copyOf(steps);
  }

  /** Why the start of the run is gone, if it is. */
  Optional<String> loss() {
    return Optional.of(loss).filter(reason -> !reason.isEmpty());
  }

  Optional<HistoryStep> add(Entry entry) {
    if (steps.size() > 2L * budget.commands() && !isVisited) {
      loseAll(overBudget());
    }
    if (!isKeeping()) {
      return Optional.empty();
    }
    var step = new HistoryStep(end(), entry);
    steps.add(step);
    step.launch().ifPresent(launch -> programs.add(launch.program()));
    return Optional.of(step);
  }

  /** Forgets a step that has changed nothing, unless another has come since. */
  void takeBack(HistoryStep step) {
    if (step.position() == end() - 1) {
      steps.removeLast();
    }
  }

  /** Counts what it would take to repeat a step. */
  void worked(long nanos) {
    work += nanos;
  }

  /** Refuses at once what would push all else out. */
  void requireRoom(long bytes) {
    if (bytes > budget.bytes()) {
      throw new ResourceException(overBudget());
    }
  }

  /** Takes a snapshot if one is due, and keeps to the budget. No command may be running. */
  void tidy() {
    boolean isCrowded = isOverBudget() && snapshots.count() == 1;
    if (isCrowded || work >= workAtNextLook) {
      workAtNextLook =
          work + budget.snapshotRatio() * (LEAST_GAP_NANOS + NANOS_PER_MEMORY * tracks.size());
      long gap = work - workAtSnapshot;
      long changed = tracks.values().stream().mapToLong(TrackedMemory::changedBytes).sum();
      if (isCrowded || gap >= budget.snapshotRatio() * nanosPerByte * changed) {
        snapshot(changed);
      }
    }
    while (snapshots.count() > MOST_SNAPSHOTS
        || (snapshots.count() > FEWEST_SNAPSHOTS && store.bytes() > budget.bytes())) {
      snapshots.thin();
    }
    while (isOverBudget() && snapshots.count() > 1) {
      String reason = overBudget();
      snapshots.dropOldest();
      dropBefore(snapshots.oldest().position(), reason);
    }
    requireRoom(store.bytes());
  }

  private void snapshot(long changedBytes) {
    workAtSnapshot = work;
    requireRoom(changedBytes);
    variables.prune(this::end);
    long start = System.nanoTime();
    snapshots.add(copyAll());
    if (changedBytes >= MEASURABLE_BYTES) {
      nanosPerByte = (nanosPerByte + (double) (System.nanoTime() - start) / changedBytes) / 2;
    }
  }

  /** Every memory as it is now. The caller releases it. */
  Snapshot copyAll() {
    var snapshot = new Snapshot(end(), work, new HashMap<>());
    try {
      tracks.forEach((memory, track) -> snapshot.contents().put(memory, track.keep(store)));
      return snapshot;
    } catch (RuntimeException e) {
      snapshot.release();
      throw e;
    }
  }

  /** A memory is gone. */
  void end(LoggedMemory memory) {
    Optional.ofNullable(tracks.remove(memory)).ifPresent(TrackedMemory::forget);
  }

  /** Something could not be kept, so nothing before now can be repeated. */
  void loseAll(String reason) {
    snapshots.clear();
    dropBefore(end(), reason);
    tracks.values().forEach(TrackedMemory::forget);
  }

  /** The number of the oldest launch that is kept. */
  Optional<Long> oldestLaunch() {
    return steps.stream()
        .flatMap(step -> step.launch().stream())
        .findFirst()
        .map(LoggedCommand.Launch::number);
  }

  /** Frees everything, now or when the visitor leaves. */
  void close() {
    isClosed = true;
    if (!isVisited) {
      loseAll("the run has ended");
      variables.clear();
      store.close();
    }
  }

  void beginVisit() {
    isVisited = true;
  }

  void endVisit() {
    isVisited = false;
    if (isClosed) {
      close();
    }
  }

  private void dropBefore(long position, String reason) {
    List<HistoryStep> dropped = steps.subList(0, (int) (position - first));
    for (HistoryStep step : dropped) {
      step.release();
      step.launch().ifPresent(launch -> programs.remove(launch.program()));
    }
    dropped.clear();
    if (position / DROPPED_PER_COLLECTION > first / DROPPED_PER_COLLECTION) {
      // The serial collector would rather grow the heap to its limit than look at old objects.
      System.gc();
    }
    first = position;
    loss = reason;
  }

  private boolean isOverBudget() {
    return store.bytes() > budget.bytes()
        || steps.size() > budget.commands()
        || programs.isTooMuch();
  }

  private String overBudget() {
    if (programs.isTooMuch()) {
      return "it keeps about " + (ProgramWeights.MOST_BYTES >> 20) + " MiB of programs";
    }
    return "it keeps at most %d commands and %d MiB"
        .formatted(budget.commands(), budget.bytes() >> 20);
  }
}
