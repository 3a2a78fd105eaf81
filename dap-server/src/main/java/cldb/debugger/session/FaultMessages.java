package cldb.debugger.session;

import cldb.debugger.RunFinding;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.source.SourceMap;
import cldb.engine.fault.Fault;

/** Describes faults by the places that the user sees, which need not be those that were built. */
final class FaultMessages {
  private FaultMessages() {}

  static RunFinding finding(Fault fault, DebugProgram program) {
    SourceMap sources = program.sources();
    Fault.Related related = fault.related();
    return new RunFinding(
        fault.kind(),
        fault.message(),
        sources.positionOf(fault.span()),
        related == null
            ? null
            : new RunFinding.Related(
                related.message()
                    + (related.workItem() == null ? "" : ": work-item " + related.workItem()),
                sources.positionOf(related.span())));
  }

  static String atStop(Fault fault, DebugProgram program) {
    SourceMap sources = program.sources();
    var text = new StringBuilder(fault.message());
    text.append("\nwork-item ")
        .append(fault.workItem())
        .append(" at ")
        .append(sources.positionOf(fault.span()));
    Fault.Related related = fault.related();
    if (related != null) {
      text.append('\n').append(related.message()).append(": ");
      text.append(related.workItem() == null ? "" : "work-item " + related.workItem() + " at ");
      text.append(sources.positionOf(related.span())).append("; :other goes there");
    }
    return text.toString();
  }
}
