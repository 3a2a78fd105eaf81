package cldb.debugger.breakpoint;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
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
final class Entry {
  final int id;
  final BreakpointRequest request;
  private final @Nullable HitRule hits;
  private final String malformed;
  private final Map<DebugProgram, Binding.Bound> bindings = new HashMap<>();

  /** The engine keeps its compiled code, and counts hits, for as long as a probe stays the same. */
  private final Map<DebugProgram, Probe> probes = new HashMap<>();

  private @Nullable Position position;
  private String failure = "";
  private String outside = "";
  private boolean launched;

  /** What the user was last told. */
  @Nullable Breakpoint announced;

  Entry(int id, BreakpointRequest request) {
    this.id = id;
    this.request = request;
    HitRule rule = null;
    String complaint = "";
    try {
      rule = HitRule.of(request);
    } catch (DebugException e) {
      complaint = String.valueOf(e.getMessage());
    }
    this.hits = rule;
    this.malformed = complaint;
  }

  @Nullable HitRule hits() {
    return hits;
  }

  boolean isMalformed() {
    return !malformed.isEmpty();
  }

  /** Forgets the programs of an earlier run, or an earlier text of the file. */
  void unbind() {
    bindings.clear();
    position = null;
    failure = "";
  }

  void reset() {
    unbind();
    probes.clear();
    outside = "";
    launched = false;
  }

  void bind(DebugProgram program, Binding binding) {
    switch (binding) {
      case Binding.Bound bound -> {
        bindings.put(program, bound);
        position = bound.position();
      }
      case Binding.Failed failed -> failure = failed.reason();
      case Binding.Absent _ -> {}
    }
  }

  void release(DebugProgram program) {
    bindings.remove(program);
    probes.remove(program);
  }

  boolean canStopIn(DebugProgram program, Kernel kernel) {
    Binding.Bound bound = bindings.get(program);
    return !isMalformed()
        && (request.where() instanceof BreakpointRequest.Data
            || (bound != null
                && bound.points().keySet().stream()
                    .anyMatch(point -> program.reachableFrom(kernel).contains(point.function()))));
  }

  /** Its probe in a launch that can hit it. */
  Optional<Probe> arm(DebugProgram program, Launch launch, @Nullable WorkItemId only) {
    Binding.Bound bound = bindings.get(program);
    if (bound == null || !canStopIn(program, launch.kernel())) {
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
    return new Breakpoint(
        id, request, verified, position, verified || !reason.isEmpty() ? reason : Reasons.PENDING);
  }

  private String reason(@Nullable String ending) {
    if (isMalformed() || request.where() instanceof BreakpointRequest.Data) {
      return malformed;
    }
    if (position == null) {
      return !failure.isEmpty() || ending == null ? failure : ending;
    }
    if (launched) {
      return "";
    }
    if (!outside.isEmpty() || ending == null) {
      return outside;
    }
    return failure.isEmpty() ? "its kernel was never launched" : failure;
  }
}
