package cldb.debugger.breakpoint;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.program.CodePoint;
import cldb.debugger.program.DebugProgram;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Probe;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.sources.SourcePresence;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the statements of line and function breakpoints in one program. */
public final class Binder {
  private final DebugProgram program;

  /** Files are read once for all the breakpoints that are bound together. */
  private final Map<Source, SourcePresence> presences = new HashMap<>();

  private final Map<Source, SourceLines> lines = new HashMap<>();

  Binder(DebugProgram program) {
    this.program = program;
  }

  /** One work-item's visits to a place. Throws if the program has no statement there. */
  public static Probe probeAt(
      DebugProgram program, BreakpointRequest.Where place, WorkItemId workItem) {
    String obstacle;
    switch (new Binder(program).bind(new BreakpointRequest(place, ""))) {
      case BreakpointBinding.Bound bound -> {
        return new Probe(List.copyOf(bound.points().values()), workItem, null);
      }
      case BreakpointBinding.Failed failed -> obstacle = failed.reason();
      case BreakpointBinding.Outdated outdated -> obstacle = outdated.reason();
      default -> obstacle = "this launch's program does not hold it";
    }
    throw new DebugException("cannot go to that place: " + obstacle);
  }

  BreakpointBinding bind(BreakpointRequest request) {
    try {
      return switch (request.where()) {
        case BreakpointRequest.Line line -> bindLine(line, request);
        case BreakpointRequest.Function function -> bindFunction(function.name(), request);
        case BreakpointRequest.Data _ -> new BreakpointBinding.Absent();
      };
    } catch (ExplainedFailure e) {
      return new BreakpointBinding.Failed(e.explanation());
    }
  }

  /** Where statements start in a source, if the program holds it. */
  List<Position> positionsIn(Source source) {
    return presenceOf(source) instanceof SourcePresence.Held held
        ? linesOf(source, held).positions()
        : List.of();
  }

  private BreakpointBinding bindLine(BreakpointRequest.Line line, BreakpointRequest request) {
    return switch (presenceOf(line.source())) {
      case SourcePresence.Absent _ -> new BreakpointBinding.Absent();
      case SourcePresence.Differs differs ->
          new BreakpointBinding.Outdated(differs.describe(line.source().name()));
      case SourcePresence.Held _ when !program.sources().covers(line.source(), line.line()) ->
          new BreakpointBinding.Outside();
      case SourcePresence.Held held ->
          MacroUses.around(program, line.source(), held.text(), line.line())
              .map(macro -> bound(macro.definition(), macro.statements(), request))
              .orElseGet(() -> bindStatement(line, held, request));
    };
  }

  private BreakpointBinding bindStatement(
      BreakpointRequest.Line line, SourcePresence.Held held, BreakpointRequest request) {
    if (program.sources().choose(line.source(), line.line())) {
      lines.remove(line.source());
    }
    List<SourceLines.Placed> candidates =
        linesOf(line.source(), held).statementsFor(line.line(), line.column());
    return bound(
        candidates.getFirst().position(),
        byFunction(candidates.stream().map(SourceLines.Placed::point).toList()),
        request);
  }

  private BreakpointBinding bindFunction(String name, BreakpointRequest request) {
    if (program.program().unit().functions().stream()
        .noneMatch(function -> function.name().equals(name))) {
      return new BreakpointBinding.Absent();
    }
    List<CodePoint> entries =
        byFunction(
                program.codePoints().stream()
                    .filter(point -> point.function().name().equals(name))
                    .toList())
            .stream()
            .map(List::getFirst)
            .toList();
    if (entries.isEmpty()) {
      return new BreakpointBinding.Failed("no kernel calls '" + name + "'");
    }
    return bound(
        program.sources().positionOf(entries.getFirst().statement().span()),
        byFunction(entries),
        request);
  }

  /** It stands at one statement of each list of candidates. */
  private BreakpointBinding bound(
      Position position, Collection<List<CodePoint>> candidates, BreakpointRequest request) {
    var points = new LinkedHashMap<CodePoint, Probe.Point>();
    try {
      for (List<CodePoint> choices : candidates) {
        choose(choices, request, points);
      }
    } catch (DebugException e) {
      return new BreakpointBinding.Uncompilable(String.valueOf(e.getMessage()));
    }
    return new BreakpointBinding.Bound(position, points);
  }

  /** Takes the first statement that can see the names used, as in {@code for (int i = 0; ...)}. */
  private void choose(
      List<CodePoint> choices, BreakpointRequest request, Map<CodePoint, Probe.Point> points) {
    for (CodePoint choice : choices) {
      try {
        points.put(choice, compile(choice, request));
        return;
      } catch (DebugException e) {
        if (choice.equals(choices.getLast())) {
          throw e;
        }
      }
    }
  }

  private Probe.Point compile(CodePoint at, BreakpointRequest request) {
    String part = "log message";
    try {
      for (String expression : LogMessage.expressionsOf(request.logMessage())) {
        program.expressions().value(expression.strip(), at).requirePure();
      }
      part = "condition";
      return new Probe.Point(
          at.statement(),
          request.condition().isBlank()
              ? null
              : program.expressions().condition(request.condition(), at));
    } catch (DebugException e) {
      throw new DebugException("its " + part + " does not compile: " + e.getMessage(), e);
    }
  }

  private static Collection<List<CodePoint>> byFunction(List<CodePoint> points) {
    return points.stream()
        .collect(
            Collectors.groupingBy(CodePoint::function, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private SourcePresence presenceOf(Source source) {
    return presences.computeIfAbsent(source, program.sources()::offer);
  }

  private SourceLines linesOf(Source source, SourcePresence.Held held) {
    return lines.computeIfAbsent(source, _ -> new SourceLines(program, source, held.text()));
  }
}
