package cldb.engine.run;

import cldb.engine.fault.CheckKind;
import cldb.frontend.source.Span;

/** What ends a {@link Wave} early. Its threads ask at the same time. */
public interface Stops {
  /** Nothing but the launch's halt flag. */
  Stops AT_HALT = new Stops() {};

  default boolean atFault(CheckKind kind, Span span) {
    return false;
  }

  default boolean atHook(int id) {
    return false;
  }

  /** For a print or a notice. */
  default boolean atOutput() {
    return false;
  }

  default boolean atHalt() {
    return true;
  }
}
