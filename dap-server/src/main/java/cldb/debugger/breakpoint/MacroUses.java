package cldb.debugger.breakpoint;

import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.program.CodePoint;
import cldb.debugger.program.DebugProgram;
import cldb.engine.bytecode.Function;
import cldb.frontend.source.MacroOrigin;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A macro's code stands where the macro is used, so a breakpoint in its body stops there. */
record MacroUses(DebugProgram program, String name, Position definition) {
  private static final Pattern DEFINE = Pattern.compile("\\s*#\\s*define\\s+(\\w+)(\\(?)");
  private static final Pattern NAME = Pattern.compile("\\w+");

  private record Use(Function function, SourceFile file, int start) {}

  /** The macro that a line is part of, unless it is a mere constant on one line. */
  static Optional<MacroUses> around(
      DebugProgram program, Source source, SourceFile text, int line) {
    if (line < 1 || line > text.lineCount()) {
      return Optional.empty();
    }

    int first = line;
    while (first > 1 && continues(text, first - 1)) {
      first--;
    }
    Matcher define = DEFINE.matcher(text.lineText(first));
    return define.lookingAt() && (continues(text, first) || !define.group(2).isEmpty())
        ? Optional.of(new MacroUses(program, define.group(1), new Position(source, first, 1)))
        : Optional.empty();
  }

  /** For each use, also through other macros, the statements that hold it. */
  Collection<List<CodePoint>> statements() {
    Set<String> names = namesThatExpandToIt();
    var uses = new LinkedHashMap<Use, List<CodePoint>>();
    for (CodePoint point : program.codePoints()) {
      Span span = point.statement().span();
      if (namesIn(span.text()).anyMatch(names::contains) && !isOfAnotherDefinition(span)) {
        uses.computeIfAbsent(
                new Use(point.function(), span.file(), span.start()), _ -> new ArrayList<>())
            .add(point);
      }
    }

    if (uses.isEmpty()) {
      throw new DebugException("no statement of a kernel uses this definition of '" + name + "'");
    }
    return uses.values();
  }

  private boolean isOfAnotherDefinition(Span span) {
    MacroOrigin origin = span.macro();
    return origin != null
        && origin.name().equals(name)
        && program
            .sources()
            .positionsIn(definition.source())
            .apply(origin.definition())
            .filter(at -> at.line() == definition.line())
            .isEmpty();
  }

  private Set<String> namesThatExpandToIt() {
    Map<String, List<String>> users = usersOfEachName();
    var found = new HashSet<>(List.of(name));
    var unvisited = new ArrayDeque<>(found);
    while (!unvisited.isEmpty()) {
      for (String user : users.getOrDefault(unvisited.remove(), List.of())) {
        if (found.add(user)) {
          unvisited.add(user);
        }
      }
    }
    return found;
  }

  /** For each name, the macros whose definitions hold it. */
  private Map<String, List<String>> usersOfEachName() {
    var users = new HashMap<String, List<String>>();
    for (SourceFile file : program.sources().builtFiles()) {
      for (int line = 1; line <= file.lineCount(); line++) {
        Matcher define = DEFINE.matcher(file.lineText(line));
        if (define.lookingAt()) {
          String macro = define.group(1);
          namesIn(withContinuations(file, line))
              .forEach(used -> users.computeIfAbsent(used, _ -> new ArrayList<>()).add(macro));
        }
      }
    }
    return users;
  }

  private static String withContinuations(SourceFile file, int first) {
    var text = new StringBuilder(file.lineText(first));
    for (int line = first; line < file.lineCount() && continues(file, line); line++) {
      text.append(file.lineText(line + 1));
    }
    return text.toString();
  }

  private static boolean continues(SourceFile file, int line) {
    return file.lineText(line).stripTrailing().endsWith("\\");
  }

  private static Stream<String> namesIn(String text) {
    return NAME.matcher(text).results().map(MatchResult::group);
  }
}
