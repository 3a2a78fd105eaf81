package cldb.platform.report;

import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** What rules and {@linkplain IgnoreComments comments} keep from the user. Safe for any thread. */
public final class Suppressions {
  /** No rules, so that only comments count. */
  public static final Suppressions NONE = new Suppressions(List.of());

  private record Site(CheckKind kind, String kernel, int offset) {}

  private final List<Suppression> rules;

  /** The debugger asks at each fault, and a launch can have millions at one site. */
  private final Map<SourceFile, Map<Site, Boolean>> verdicts = new WeakHashMap<>();

  public Suppressions(List<Suppression> rules) {
    this.rules = List.copyOf(rules);
  }

  /** The check that reports a host's mistake. */
  public static Check kindOf(Problem problem) {
    return switch (problem.kind()) {
      case LEAK -> HostCheck.LEAK;
      case RACE -> CheckKind.DATA_RACE;
      case FAILED_CALL, INTERNAL_ERROR, WARNING -> HostCheck.API_ERROR;
    };
  }

  /** Either of a fault's two places will do. */
  public boolean covers(Fault fault) {
    String kernel = fault.stack().getLast().function();
    Fault.Related related = fault.related();
    return covers(fault.kind(), kernel, fault.span())
        || (related != null && covers(fault.kind(), kernel, related.span()));
  }

  /** Whether a kernel's faults of this kind at this place are silenced. */
  public boolean covers(CheckKind kind, String kernel, Span span) {
    return IgnoreComments.covers(kind, span) || (!rules.isEmpty() && byRule(kind, kernel, span));
  }

  /** No rule hides a bug of cldb's own. */
  public boolean covers(Problem problem) {
    return switch (problem.kind()) {
      case INTERNAL_ERROR -> false;
      case FAILED_CALL, WARNING -> byRule(problem, List.of(problem.stack()));
      case RACE -> byRule(problem, problem.stacks());
      // One report holds all objects of a kind, and a library's must not hide the user's own.
      case LEAK ->
          byRule(problem, List.of(problem.stack()))
              && problem.stacks().stream().allMatch(made -> byRule(problem, List.of(made)));
    };
  }

  private boolean byRule(Problem problem, List<HostStack> stacks) {
    return rules.stream().anyMatch(rule -> rule.covers(problem, stacks));
  }

  private synchronized boolean byRule(CheckKind kind, String kernel, Span span) {
    return verdicts
        .computeIfAbsent(span.file(), _ -> new HashMap<>())
        .computeIfAbsent(
            new Site(kind, kernel, span.start()),
            _ -> rules.stream().anyMatch(rule -> rule.covers(kind, kernel, span.place())));
  }
}
