package cldb.dap.views;

import cldb.debugger.Position;
import cldb.debugger.RunFinding;
import cldb.debugger.Source;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A kernel's fault, with its source as the protocol writes it. */
record FindingView(
    String kind, String message, Object source, int line, int column, @Nullable Related related) {
  record Related(String message, Object source, int line, int column) {}

  static FindingView of(
      RunFinding finding, String message, Position at, Function<Source, Object> toEditor) {
    RunFinding.Related other = finding.related();
    return new FindingView(
        finding.kind().id(),
        message,
        toEditor.apply(at.source()),
        at.line(),
        at.column(),
        other == null
            ? null
            : new Related(
                other.message(),
                toEditor.apply(other.position().source()),
                other.position().line(),
                other.position().column()));
  }
}
