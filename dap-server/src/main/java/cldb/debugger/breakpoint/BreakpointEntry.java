package cldb.debugger.breakpoint;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.program.CodePoint;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Probe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One breakpoint, with all that this run has shown about it. Its table's lock guards it. */
final class BreakpointEntry {
  final int id;
  final BreakpointRequest request;
  private final @Nullable HitRule hits;

  /** Why it cannot be hit in any program, or empty. */
  private String defect = "";

  private final Map<DebugProgram, BreakpointBinding.Bound> bindings = new HashMap<>();

  /** The engine keeps its compiled code, and counts hits, for as long as a probe stays the same. */
  private final Map<DebugProgram, Probe> probes = new HashMap<>();

  private @Nullable Position position;
  private String failure = "";
  private String uncompilable = "";
  private String outside = "";
  private boolean launched;

  /** Whether it came too late for some program of this run. */
  boolean late;

  /** Whether a program has held other lines of its file. */
  boolean isOutsideKernels;

  /** Whether its file differs from the text that some program was built from. */
  boolean outdated;

  /** Whether the console is to hear why it cannot be hit, if the run goes on with the old code. */
  boolean owesAnnouncement;

  /** What the user was last told. */
  @Nullable Breakpoint announced;

  BreakpointEntry(int id, BreakpointRequest request) {
    this.id = id;
    this.request = request;
    HitRule rule = null;

    try {
      rule = HitRule.of(request);
    } catch (DebugException e) {
      defect = String.valueOf(e.getMessage());
    }
    this.hits = rule;
  }

  @Nullable HitRule hits() {
    return hits;
  }

  boolean isDefective() {
    return !defect.isEmpty();
  }

  /** Its data is gone with the run that made it. */
  void retire() {
    defect = Reasons.EARLIER_RUN;
  }

  /**
   * Forgets an earlier text of the file. What released programs have shown cannot be found again.
   */
  void unbind() {
    position = bindings.isEmpty() ? position : null;
    bindings.clear();
    failure = "";
    uncompilable = "";
    outdated = false;
  }

  /** Forgets an earlier run. */
  void reset() {
    unbind();
    position = null;
    probes.clear();
    outside = "";
    launched = false;
    late = false;
    isOutsideKernels = false;
    owesAnnouncement = false;
  }

  void bind(DebugProgram program, BreakpointBinding binding) {
    switch (binding) {
      case BreakpointBinding.Bound bound -> {
        bindings.put(program, bound);
        position = bound.position();
      }
      case BreakpointBinding.Failed failed -> failure = failed.reason();
      case BreakpointBinding.Outdated edited -> {
        failure = edited.reason();
        outdated = true;
      }
      case BreakpointBinding.Uncompilable refused -> uncompilable = refused.reason();
      case BreakpointBinding.Outside _ -> isOutsideKernels = true;
      case BreakpointBinding.Absent _ -> {}
    }
  }

  void release(DebugProgram program) {
    bindings.remove(program);
    probes.remove(program);
  }

  boolean canStopIn(DebugProgram program, Kernel kernel, ChosenLaunches launch) {
    if (request.where() instanceof BreakpointRequest.Data) {
      return !isDefective();
    }
    return pointsIn(program, kernel).stream()
        .anyMatch(point -> !isRuledOut(program, point, launch));
  }

  /** A kernel that its condition lets pass has been launched all the same. */
  void noteLaunch(DebugProgram program, Kernel kernel) {
    launched |=
        ChosenLaunches.areNamedIn(request.condition()) && !pointsIn(program, kernel).isEmpty();
  }

  private List<CodePoint> pointsIn(DebugProgram program, Kernel kernel) {
    BreakpointBinding.Bound bound = bindings.get(program);
    return bound == null || isDefective()
        ? List.of()
        : bound.points().keySet().stream()
            .filter(point -> program.reachableFrom(kernel).contains(point.function()))
            .toList();
  }

  private boolean isRuledOut(DebugProgram program, CodePoint point, ChosenLaunches launch) {
    return ChosenLaunches.areNamedIn(request.condition())
        && launch.isRuledOutBy(
            program.expressions().value("!!(" + request.condition() + "\n)", point).tree());
  }

  /** Its probe in a launch that can hit it. */
  Optional<Probe> arm(DebugProgram program, Launch launch, @Nullable WorkItemId only) {
    noteLaunch(program, launch.kernel());
    BreakpointBinding.Bound bound = bindings.get(program);
    if (bound == null
        || !canStopIn(
            program, launch.kernel(), new ChosenLaunches(launch.number(), launch.nth()))) {
      return Optional.empty();
    }

    WorkItemId named = only != null ? only : ChosenWorkItem.in(request.condition());
    if (named != null && !launch.range().contains(named)) {
      outside = ChosenWorkItem.outside(named, launch);
      return Optional.empty();
    }
    launched = true;
    var wanted = new Probe(List.copyOf(bound.points().values()), named, hits);
    return Optional.of(probes.merge(program, wanted, (old, now) -> old.equals(now) ? old : now));
  }

  /** How it stands. {@code ending} says why no program holds it, once the run is over. */
  Breakpoint status(@Nullable String ending) {
    String reason = reason(ending);
    boolean verified =
        reason.isEmpty() && (position != null || request.where() instanceof BreakpointRequest.Data);
    String message = verified ? uncompilable : reason.isEmpty() ? Reasons.PENDING : reason;
    return new Breakpoint(id, request, verified, position, message);
  }

  private String reason(@Nullable String ending) {
    if (isDefective() || request.where() instanceof BreakpointRequest.Data) {
      return defect;
    }
    String refusal = uncompilable.isEmpty() ? failure : uncompilable;
    if (position == null) {
      return !refusal.isEmpty() || ending == null ? refusal : ending;
    }
    if (launched) {
      return "";
    }
    if (!outside.isEmpty() || ending == null) {
      return outside;
    }
    return refusal.isEmpty() ? "its kernel was never launched" : refusal;
  }
}
