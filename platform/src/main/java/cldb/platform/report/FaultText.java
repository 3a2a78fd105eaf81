package cldb.platform.report;

import cldb.engine.fault.Fault;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Plural;
import cldb.platform.stack.HostStack;
import java.util.List;

/** Writes a fault as a compiler writes an error, with who met it and how the code got there. */
final class FaultText {
  private FaultText() {}

  /** Returns the whole report, which ends with a line end; {@code count} includes this fault. */
  static String report(Fault fault, long count, String kernel, long launchNumber, HostStack host) {
    var text =
        new StringBuilder(
            Diagnostic.error(fault.kind().id(), fault.message(), fault.span()).render());
    for (int i = 1; i < fault.stack().size(); i++) {
      Fault.Caller caller = fault.stack().get(i);
      text.append(
          "  in '%s', called by '%s' at %s\n"
              .formatted(fault.stack().get(i - 1).function(), caller.function(), caller.span()));
    }
    text.append("  ").append(who(fault, kernel, launchNumber));
    text.append(count > 1 ? "; and " + moreTimes(count - 1) : "").append('\n');
    host.place().ifPresent(place -> text.append("  enqueued at ").append(place).append('\n'));
    Fault.Related related = fault.related();
    if (related != null) {
      text.append(
          new Diagnostic(Diagnostic.Severity.NOTE, "", related.message(), related.span(), List.of())
              .render());
    }
    return text.toString();
  }

  static String who(Fault fault, String kernel, long launchNumber) {
    return "work-item " + fault.workItem() + " of kernel '" + kernel + "', launch " + launchNumber;
  }

  static String moreTimes(long count) {
    return Plural.of(count, "more time");
  }
}
