package cldb.engine.spot;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Journal;
import cldb.engine.memory.ResourceException;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What {@code spot-check} has found in a launch that is about to run.
 *
 * @param findings races and uninitialized values, counted within the groups that were rehearsed
 * @param excused the places that use unset local memory, because of a race or to no effect
 */
public record SpotCheck(List<FaultCount> findings, Set<Span> excused, List<Spots.Stretch> groups) {
  private static final SpotCheck NOTHING = new SpotCheck(List.of(), Set.of(), List.of());

  /** Shadows for more than this would take longer to set up than any budget allows. */
  private static final long MOST_GROUP_MEMORY = 16 << 20;

  /** Leaves the launch's memory as it was, and prints nothing. */
  public static SpotCheck of(Launch launch, Settings settings) {
    Spots spots = settings.spots();
    if (spots.kinds().isEmpty() || !spots.groups().isEmpty() || launch.range().groupCount() == 0) {
      return NOTHING;
    }
    SpotBudget budget =
        launch.kernel().derived(SpotBudget.class, SpotBudget.class, SpotBudget::new);
    long allowance = budget.allow(launch);
    if (allowance == 0 || groupMemory(launch) > MOST_GROUP_MEMORY) {
      return NOTHING;
    }
    try {
      Launch arranged = Lockstep.arrange(launch);
      IdleChecks idle = new IdleChecks(arranged);
      if (!idle.include(spots.kinds())) {
        return rehearsed(arranged, settings, idle, budget, allowance);
      }
      budget.chargeProof(launch.range());
    } catch (ResourceException _) {
      // Nobody asked for these checks, so their limits must not fail a launch.
      budget.charge(allowance, 1);
    }
    return NOTHING;
  }

  private static SpotCheck rehearsed(
      Launch launch, Settings settings, IdleChecks idle, SpotBudget budget, long allowance) {
    Spots spots = settings.spots();
    Settings checked =
        new Settings(Set.of(), settings.tier(), new Spots(rehearsedKinds(settings), List.of()))
            .withSpotsIn(List.of(new Spots.Stretch(0, Long.MAX_VALUE)));
    RehearsalFaults findings = new RehearsalFaults();
    try (BoundLaunch bound = new BoundLaunch(launch, checked);
        Journal journal = new Journal();
        InterpretedGroup group = new InterpretedGroup(bound, findings)) {
      bound.memory().journalTo(journal);
      Rehearsal rehearsal = new Rehearsal(bound, group, journal, allowance);
      try {
        rehearsal.run(() -> idle.firstGroupTells(spots.kinds(), !group.isFinished()));
      } finally {
        journal.undoTo(0);
        budget.charge(rehearsal.spent(), rehearsal.workItemsRun());
      }
      JunkTrial trial = new JunkTrial(launch, settings.tier());
      SpotCheck check = sifted(findings.tally.counts(), spots.kinds(), trial, rehearsal.visited());
      budget.chargeMore(trial.spent() + rehearsal.forgone());
      return check;
    }
  }

  /** Whether this is a fault of the spot checks that has been found harmless. */
  public boolean excuses(CheckKind kind, Span span) {
    return kind == CheckKind.UNINITIALIZED && excused.contains(span);
  }

  /**
   * Races are looked for even if the launch itself will find them, since they explain other faults.
   */
  private static Set<CheckKind> rehearsedKinds(Settings settings) {
    Set<CheckKind> kinds = EnumSet.copyOf(settings.spots().kinds());
    if (settings.checks().contains(CheckKind.DATA_RACE)) {
      kinds.add(CheckKind.DATA_RACE);
    }
    return kinds;
  }

  private static SpotCheck sifted(
      List<FaultCount> all, Set<CheckKind> wanted, JunkTrial trial, List<Spots.Stretch> groups) {
    List<FaultCount> findings = new ArrayList<>();
    Set<Span> excused = new HashSet<>();
    boolean races = all.stream().anyMatch(found -> found.first().kind() == CheckKind.DATA_RACE);
    for (FaultCount found : all) {
      Fault fault = found.first();
      // Where a barrier is missing, a work-item reads what another has yet to write.
      if (trial.usesUnsetLocalMemory(fault) && (races || trial.excuses(fault))) {
        excused.add(fault.span());
      } else if (wanted.contains(fault.kind())) {
        findings.add(found);
      }
    }
    return new SpotCheck(findings, excused, groups);
  }

  private static long groupMemory(Launch launch) {
    Kernel kernel = launch.kernel();
    return kernel.localMemorySize()
        + Math.min(kernel.privateMemorySize(), MOST_GROUP_MEMORY)
            * (kernel.function().hasBarrier() ? launch.range().groupSize() : 1);
  }
}
