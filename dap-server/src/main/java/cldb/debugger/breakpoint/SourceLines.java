package cldb.debugger.breakpoint;

import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.program.CodePoint;
import cldb.debugger.program.DebugProgram;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements that one program has in one source, by line. */
final class SourceLines {
  private static final Pattern CONDITIONAL = Pattern.compile("\\s*#\\s*(if|el|endif)");

  record Placed(Position position, CodePoint point) {
    int line() {
      return position.line();
    }
  }

  private final DebugProgram program;
  private final SourceFile text;
  private final Function<Span, Optional<Position>> positionOf;
  private final List<Placed> statements = new ArrayList<>();

  SourceLines(DebugProgram program, Source source, SourceFile text) {
    this.program = program;
    this.text = text;
    this.positionOf = program.sources().positionsIn(source);
    for (CodePoint point : program.codePoints()) {
      positionOf
          .apply(point.statement().span())
          .ifPresent(at -> statements.add(new Placed(at, point)));
    }
    statements.sort(
        Comparator.comparingInt(Placed::line).thenComparingInt(at -> at.position().column()));
  }

  List<Position> positions() {
    return statements.stream().map(Placed::position).distinct().toList();
  }

  /** The statements that a breakpoint here means, the best first. Throws when there is none. */
  List<Placed> statementsFor(int line, int column) {
    int next = 0;
    while (next < statements.size() && statements.get(next).line() < line) {
      next++;
    }
    if (next < statements.size() && statements.get(next).line() == line) {
      return from(line, column);
    }
    if (next > 0 && continuesTo(statements.get(next - 1), line, next)) {
      return from(statements.get(next - 1).line(), Integer.MAX_VALUE);
    }
    Optional<FunctionDefinition> around = functionAround(line);
    if (around.isPresent()
        && statements.stream()
            .noneMatch(at -> around.get().equals(at.point().function().definition()))) {
      throw new DebugException("no kernel calls '" + around.get().name() + "'");
    }
    if (next == statements.size()) {
      throw new DebugException("the program has no statement at or after line " + line);
    }
    if (around.isEmpty() && leavesConditional(line, statements.get(next).line())) {
      throw new DebugException("the preprocessor left line " + line + " out of the program");
    }
    return from(statements.get(next).line(), 0);
  }

  /** Those of a line, from the last that starts at or before the column. */
  private List<Placed> from(int line, int column) {
    List<Placed> all = statements.stream().filter(at -> at.line() == line).toList();
    int start =
        all.stream()
            .mapToInt(at -> at.position().column())
            .filter(at -> at <= column)
            .max()
            .orElse(0);
    return all.stream().filter(at -> at.position().column() >= start).toList();
  }

  /** Whether the line is inside a statement of several lines that holds no other. */
  private boolean continuesTo(Placed statement, int line, int next) {
    Span span = statement.point().statement().span();
    int lastLine = positionOf.apply(span.last()).map(Position::line).orElse(statement.line());
    return lastLine >= line
        && (next == statements.size() || statements.get(next).line() > lastLine);
  }

  private Optional<FunctionDefinition> functionAround(int line) {
    return program.program().unit().functions().stream()
        .filter(
            function ->
                positionOf.apply(function.span()).filter(at -> at.line() <= line).isPresent())
        .filter(
            function ->
                positionOf
                    .apply(function.body().closingBrace())
                    .filter(at -> at.line() >= line)
                    .isPresent())
        .findFirst();
  }

  /** Moving out of an {@code #if} would land in a function that the user did not mean. */
  private boolean leavesConditional(int from, int to) {
    int depth = 0;
    for (int line = Math.max(1, from + 1); line < to; line++) {
      Matcher directive = CONDITIONAL.matcher(text.lineText(line));
      if (directive.lookingAt()) {
        if (depth == 0 && !directive.group(1).equals("if")) {
          return true;
        }
        depth += directive.group(1).equals("if") ? 1 : directive.group(1).equals("endif") ? -1 : 0;
      }
    }
    return false;
  }
}
