package cldb.frontend.link;

import cldb.frontend.profile.Profile;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** NVIDIA's compiler puts a program's constant variables into one bank, and fails if it is full. */
final class ConstantBank {
  private static final String QUERY = "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE";

  private ConstantBank() {}

  static void check(
      Map<FunctionDefinition, SideEffects> defined, Profile profile, DiagnosticSink reporter) {
    long limit = profile.answers().number(QUERY, Long.MAX_VALUE);
    Set<Variable> used = usedByKernels(defined);
    long bytes = 0;
    for (Variable variable : used) {
      bytes += variable.type().isComplete() ? variable.type().size() : 0;
    }
    if (bytes > limit) {
      Variable largest =
          Collections.max(
              used, Comparator.comparingLong(v -> v.type().isComplete() ? v.type().size() : 0));
      reporter.error(
          "limit",
          "the kernels use %d bytes of constant data, but %s is %d on device '%s'; '%s' is the largest"
              .formatted(bytes, QUERY, limit, profile.name(), largest),
          largest.span());
    }
  }

  /** A compiler may drop the others, as it must for headers that are full of tables. */
  private static Set<Variable> usedByKernels(Map<FunctionDefinition, SideEffects> defined) {
    Deque<FunctionDefinition> pending = new ArrayDeque<>();
    for (FunctionDefinition function : defined.keySet()) {
      if (function.isKernel()) {
        pending.add(function);
      }
    }
    Set<FunctionDefinition> seen = new HashSet<>();
    Set<Variable> used = new LinkedHashSet<>();
    while (!pending.isEmpty()) {
      FunctionDefinition function = pending.pop();
      SideEffects effects = defined.get(function);
      if (effects != null && seen.add(function)) {
        used.addAll(effects.tables());
        pending.addAll(effects.calls().keySet());
      }
    }
    return used;
  }
}
