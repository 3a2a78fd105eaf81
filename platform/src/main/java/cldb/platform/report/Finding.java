package cldb.platform.report;

import cldb.engine.fault.Fault;
import cldb.frontend.source.Span;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was reported. It holds no source text, so a program that the host has released can
 * go.
 *
 * @param places the place itself and then its callers; none for a problem with an API call
 * @param host where the host made the call or enqueued the launch
 */
record Finding(
    String kind,
    boolean isError,
    String message,
    List<Place> places,
    @Nullable Place related,
    HostStack host) {

  /** Where something happened; {@code label} is a function's name or a note. */
  record Place(
      String label, String name, @Nullable Path file, int line, int column, int endColumn) {
    static Place of(String label, Span span) {
      var place = span.place();
      int width = span.endLine() == span.line() ? span.endColumn() - span.column() : 1;
      return new Place(
          label, place.name(), place.path(), place.line(), place.column(), place.column() + width);
    }

    static Place of(HostFrame frame) {
      Path file = frame.path().orElseThrow().normalize();
      return new Place(frame.function(), frame.file(), file, frame.line(), 1, 2);
    }

    @Override
    public String toString() {
      return name + ":" + line + ":" + column;
    }
  }

  static Finding of(Fault fault, String who, HostStack host) {
    Fault.Related related = fault.related();
    return new Finding(
        fault.kind().id(),
        true,
        fault.message() + " (" + who + ")",
        fault.stack().stream().map(caller -> Place.of(caller.function(), caller.span())).toList(),
        related == null ? null : Place.of(related.message(), related.span()),
        host);
  }

  static Finding of(Problem problem, boolean isError, String message) {
    Place earlier =
        problem.stacks().stream()
            .skip(1)
            .filter(_ -> problem.kind() == Problem.Kind.RACE)
            .flatMap(stack -> stack.line().stream())
            .filter(frame -> frame.path().isPresent())
            .map(Place::of)
            .findFirst()
            .orElse(null);
    String kind = Suppressions.kindOf(problem).id();
    return new Finding(kind, isError, message, List.of(), earlier, problem.stack());
  }

  /** The places, and then the host's from its own line outward. */
  List<Place> withHostsPlaces() {
    HostFrame line = host.line().orElse(null);
    Stream<Place> hosts =
        host.frames().stream()
            .dropWhile(frame -> !frame.equals(line))
            .filter(frame -> frame.path().isPresent())
            .map(Place::of);
    return Stream.concat(places.stream(), hosts).toList();
  }
}
