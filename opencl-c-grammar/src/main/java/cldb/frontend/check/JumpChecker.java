package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Span;
import cldb.frontend.source.Spelling;
import cldb.frontend.tree.JumpLabel;
import cldb.frontend.tree.Stmt;
import cldb.frontend.types.ScalarType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The labels, loops and switches of one function. */
final class JumpChecker {
  /** A switch whose body is being checked. */
  static final class Cases {
    final ScalarType type;
    final List<Stmt.Case> list = new ArrayList<>();
    final Map<Long, Span> seen = new HashMap<>();
    @Nullable JumpLabel defaultLabel;

    Cases(ScalarType type) {
      this.type = type;
    }
  }

  final Deque<Cases> switches = new ArrayDeque<>(1);
  int openLoops;

  private final Map<String, JumpLabel> labels = new HashMap<>();
  private final Map<String, Span> defined = new HashMap<>();
  private final Map<String, Span> used = new LinkedHashMap<>();

  JumpLabel use(String name, Span span) {
    used.putIfAbsent(name, span);
    return labels.computeIfAbsent(name, JumpLabel::new);
  }

  JumpLabel define(String name, Span span) {
    Span earlier = defined.putIfAbsent(name, span);
    if (earlier != null) {
      throw Errors.redefinition("label '" + name + "' is already defined", span, earlier);
    }
    return labels.computeIfAbsent(name, JumpLabel::new);
  }

  /** Reports each {@code goto} whose label is not defined, unless a syntax error may hide it. */
  void reportUndefined(DiagnosticSink reporter, Set<String> unreliable) {
    for (Map.Entry<String, Span> use : used.entrySet()) {
      String name = use.getKey();
      if (!defined.containsKey(name) && !unreliable.contains(name)) {
        reporter.error(
            "undeclared",
            "label '" + name + "' is not defined" + Spelling.suggestion(name, defined.keySet()),
            use.getValue());
      }
    }
  }
}
