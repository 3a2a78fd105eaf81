package cldb.debugger.session;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.Spots;
import cldb.frontend.source.Span;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The places at which {@code spot-check} has stopped in one run. It stops at each only once, since
 * libraries race on purpose. Safe for any thread.
 */
final class SpotStops {
  /** A program that is built again is the same code; another of the same name is not. */
  private record Place(CheckKind kind, int text, int offset) {
    Place(CheckKind kind, Span span) {
      this(kind, span.file().text().hashCode(), span.start());
    }
  }

  private final Set<Place> places = ConcurrentHashMap.newKeySet();

  void stoppedAt(Fault fault) {
    if (Spots.KINDS.contains(fault.kind())) {
      places.add(new Place(fault.kind(), fault.span()));
    }
  }

  boolean hasStoppedAt(Fault fault) {
    return places.contains(new Place(fault.kind(), fault.span()));
  }

  boolean wouldStopAt(CheckKind kind, Span span) {
    return Spots.KINDS.contains(kind) && !places.contains(new Place(kind, span));
  }
}
