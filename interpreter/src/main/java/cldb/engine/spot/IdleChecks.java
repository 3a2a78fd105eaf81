package cldb.engine.spot;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.checks.CheckedCode;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Journal;
import cldb.engine.sharing.GroupLikeness;
import cldb.engine.sharing.Sharing;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Shows that the checks for races and uninitialized values have nothing to find in a launch, which
 * can then do without them.
 *
 * <p>For buffers and registers that follows from the code. For local and private memory it follows
 * from checking one group, if all groups use them {@linkplain GroupLikeness alike}.
 */
public final class IdleChecks {
  private static final Set<CheckKind> RACES =
      Set.of(CheckKind.DATA_RACE, CheckKind.SAME_VALUE_RACE);
  private static final Settings UNCHECKED = new Settings(Set.of(), Settings.Tier.AUTO);

  /** One group is interpreted, which takes as long as checking ten in compiled code. */
  private static final long LEAST_GROUPS = 32;

  private static final long MOST_STEPS = 20_000_000;

  private final Launch launch;

  /** Those that have nothing to find in buffers and registers. */
  private final Set<CheckKind> idleInBuffers = EnumSet.noneOf(CheckKind.class);

  /** Those that have nothing to find anywhere, as the code shows. */
  private final Set<CheckKind> idle = EnumSet.noneOf(CheckKind.class);

  IdleChecks(Launch launch) {
    this.launch = launch;
    Kernel kernel = launch.kernel();
    CheckedCode code =
        kernel.derived(
            CheckedCode.class, CheckedCode.class, () -> new CheckedCode(kernel.function()));
    try (BoundLaunch bound = new BoundLaunch(launch, UNCHECKED)) {
      Sharing sharing = Sharing.of(bound, List.of());
      if (!code.narrowsAtomics() && sharing.keepsItemsApart()) {
        idleInBuffers.addAll(RACES);
      }
      if (!code.readsUnsetRegisters() && !sharing.mayReadUnwritten()) {
        idleInBuffers.add(CheckKind.UNINITIALIZED);
      }
      if (bound.localSize() == 0) {
        idle.addAll(idleInBuffers);
      }
      if (code.hasUnsetMemory()) {
        idle.remove(CheckKind.UNINITIALIZED);
      }
    }
  }

  /** The settings, less the checks in the kernel's code that would find nothing. */
  public static Settings leftOut(Launch launch, Settings settings) {
    Set<CheckKind> wanted = new HashSet<>(settings.checks());
    wanted.removeIf(kind -> !RACES.contains(kind) && kind != CheckKind.UNINITIALIZED);
    if (wanted.isEmpty()) {
      return settings;
    }
    IdleChecks proof = new IdleChecks(launch);
    Set<CheckKind> needed = new HashSet<>(settings.checks());
    needed.removeAll(proof.idle);
    wanted.removeAll(proof.idle);
    wanted.retainAll(proof.idleInBuffers);
    if (!wanted.isEmpty()
        && launch.range().groupCount() >= LEAST_GROUPS
        && proof.firstGroupTells(wanted, false)
        && proof.firstGroupIsBeyondDoubt(wanted)) {
      needed.removeAll(wanted);
    }
    return new Settings(needed, settings.tier(), settings.spots());
  }

  /** Whether the code alone shows it. */
  boolean include(Set<CheckKind> kinds) {
    return idle.containsAll(kinds);
  }

  /**
   * Whether these checks find nothing in any group, if they have no doubts after the first.
   *
   * @param isCutShort whether the first has run for some steps only, as the others would
   */
  boolean firstGroupTells(Set<CheckKind> kinds, boolean isCutShort) {
    if (!idleInBuffers.containsAll(kinds)) {
      return false;
    }
    try (BoundLaunch bound = new BoundLaunch(launch, UNCHECKED)) {
      return GroupLikeness.holdsFor(bound, isCutShort);
    }
  }

  /** Leaves the launch's memory as it was, and prints nothing. */
  private boolean firstGroupIsBeyondDoubt(Set<CheckKind> kinds) {
    try (BoundLaunch bound =
            new BoundLaunch(launch, new Settings(kinds, Settings.Tier.INTERPRETER));
        Journal journal = new Journal();
        InterpretedGroup group = new InterpretedGroup(bound, new RehearsalFaults())) {
      bound.memory().journalTo(journal);
      try {
        return new Rehearsal(bound, group, journal, MOST_STEPS).clearsFirstGroup();
      } finally {
        journal.undoTo(0);
      }
    }
  }
}
