package cldb.engine.replay;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.LinkedCode;
import cldb.engine.fault.WorkItemId;
import cldb.engine.jit.Hook;
import cldb.engine.jit.Variant;
import cldb.engine.loops.Traps.Gate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Some probes, set up for all tiers. Those that count come first, so that a probe's index is that
 * of its count. A probe of one work-item is not compiled: that one group is interpreted.
 */
final class Probes {
  final List<Probe> all;
  final int counted;
  final boolean[] traps;
  private final Map<Integer, List<Armed>> byPc = new HashMap<>();
  private final List<Hook> hooks = new ArrayList<>();
  private final Set<Long> ownGroups = new HashSet<>();
  private final Set<Long> countingGroups = new HashSet<>();
  private final Variant variant;
  private boolean onlyInterpreterCounts;

  /** One point of the probe with this index. */
  record Armed(int index, Probe probe, @Nullable CompiledExpression condition) {}

  Probes(BoundLaunch launch, List<Probe> counting, List<Probe> others) {
    all = new ArrayList<>(counting);
    counted = counting.size();
    for (Probe probe : others) {
      if (probe.hits() == null) {
        all.add(probe);
      }
    }
    LinkedCode code = launch.kernel().linked();
    traps = new boolean[all.isEmpty() ? 0 : code.length()];
    for (int index = 0; index < all.size(); index++) {
      Probe probe = all.get(index);
      WorkItemId owner = probe.workItem();
      for (Probe.Point point : probe.points()) {
        int pc = code.pcOf(point.statement());
        if (pc < 0 || (owner != null && !launch.range().contains(owner))) {
          continue;
        }
        traps[pc] = true;
        byPc.computeIfAbsent(pc, _ -> new ArrayList<>())
            .add(new Armed(index, probe, point.condition()));
        if (owner != null) {
          (index < counted ? countingGroups : ownGroups).add(launch.range().groupOf(owner));
        } else {
          compileIn(index, point);
        }
      }
    }
    variant = new Variant(List.copyOf(hooks), true);
  }

  private void compileIn(int index, Probe.Point point) {
    CompiledExpression condition = point.condition();
    boolean compiles = condition == null || Hook.accepts(condition);
    onlyInterpreterCounts |= !compiles && index < counted;
    hooks.add(new Hook(index, point.statement(), compiles ? condition : null, true));
  }

  boolean isEmpty() {
    return byPc.isEmpty();
  }

  boolean areCompiledIn() {
    return !hooks.isEmpty();
  }

  List<Armed> at(int pc) {
    return byPc.getOrDefault(pc, List.of());
  }

  /** The breakpoints that can matter in one work-item: those that count, and those of a search. */
  Map<Integer, List<Gate>> gatesOf(WorkItemId item, Search search) {
    Map<Integer, List<Gate>> gates = new HashMap<>();
    byPc.forEach(
        (pc, points) -> {
          for (Armed armed : points) {
            WorkItemId owner = armed.probe.workItem();
            boolean counts = armed.probe.hits() != null;
            if ((counts || search.probes.contains(armed.probe))
                && (owner == null || owner.equals(item))) {
              gates
                  .computeIfAbsent(pc, _ -> new ArrayList<>())
                  .add(new Gate(armed.condition, counts ? armed.index : Gate.UNCOUNTED));
            }
          }
        });
    return gates;
  }

  Variant variant() {
    return variant;
  }

  /** Whether compiled code would get this group's counts wrong. */
  boolean countingNeedsInterpreter(long group) {
    return onlyInterpreterCounts || (!countingGroups.isEmpty() && countingGroups.contains(group));
  }

  /** By index, whether a search wants to hear of each. */
  boolean[] offeredBy(Search search) {
    boolean[] offered = new boolean[all.size()];
    for (int index = 0; index < offered.length; index++) {
      offered[index] = search.probes.contains(all.get(index));
    }
    return offered;
  }

  boolean hasOwners() {
    return !ownGroups.isEmpty();
  }

  boolean hasOwnerIn(long group) {
    return !ownGroups.isEmpty() && ownGroups.contains(group);
  }
}
