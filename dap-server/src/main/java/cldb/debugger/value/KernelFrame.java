package cldb.debugger.value;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Value;
import cldb.debugger.VariableGroup;
import cldb.debugger.program.CodePoint;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Event;
import cldb.frontend.source.Span;
import cldb.frontend.types.Type;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of one work-item. */
public final class KernelFrame implements CallFrame {
  private static final Pattern LAST_NAME = Pattern.compile("(?:([\\w\\[\\].>-]+)(\\.|->))?(\\w*)$");
  private static final int LONGEST_COMPLETED = 200;

  private final FrameCursor cursor;
  private final Event.@Nullable Returned returned;
  private @Nullable List<VariableGroup> scopes;

  /** A frame by its place on the stack from the top, with the call that just returned to it. */
  public KernelFrame(
      Vantage vantage, WorkItemId workItem, int index, Event.@Nullable Returned returned) {
    this.cursor = new FrameCursor(vantage, workItem, index);
    this.returned = returned;
  }

  /** The innermost frame of the work-item that is running. */
  public static KernelFrame current(Vantage vantage) {
    return new KernelFrame(vantage, vantage.look(execution -> execution.workItem().id()), 0, null);
  }

  @Override
  public String name() {
    return cursor.codePoint().function().name();
  }

  @Override
  public Optional<Position> position() {
    return Optional.of(
        cursor.vantage().program().sources().positionOf(cursor.inFrame(at -> at.span())));
  }

  @Override
  public List<VariableGroup> scopes() {
    if (scopes == null) {
      scopes = new FrameVariables(cursor).groups(returned);
    }
    return scopes;
  }

  @Override
  public Value evaluate(String expression) {
    return new Evaluator(cursor).evaluate(expression.strip(), false);
  }

  @Override
  public Value execute(String expression) {
    return new Evaluator(cursor).evaluate(expression.strip().replaceFirst(";$", ""), true);
  }

  @Override
  public List<String> complete(String text) {
    Matcher last =
        LAST_NAME.matcher(text.substring(Math.max(0, text.length() - LONGEST_COMPLETED)));
    if (!last.find()) {
      return List.of();
    }
    Collection<String> names =
        last.group(1) == null
            ? cursor.codePoint().statement().scope().names()
            : membersOf(last.group(1) + (last.group(2).equals("->") ? "[0]" : ""));
    String typed = last.group(3);
    // The compiler's own macros would bury the program's names.
    return names.stream()
        .filter(name -> name.startsWith(typed) && !(typed.isEmpty() && name.matches("(_|CL).*")))
        .sorted()
        .toList();
  }

  @Override
  public List<String> callees() {
    CodePoint here = cursor.codePoint();
    Function function = here.function();
    Span line = here.statement().span();
    var callees = new LinkedHashSet<String>();
    boolean onThisLine = false;
    for (Instruction instruction : function.code()) {
      if (instruction instanceof Statement statement) {
        onThisLine =
            statement.span().file().equals(line.file()) && statement.span().line() == line.line();
      } else if (onThisLine
          && instruction instanceof Instruction.Call call
          && call.callee().definition() != null) {
        callees.add(call.callee().name());
      }
    }
    return List.copyOf(callees);
  }

  private List<String> membersOf(String expression) {
    try {
      Type type = new Evaluator(cursor).compile(expression).tree().type();
      // Only the names are wanted, so the value need not be readable.
      return new KernelValue("", "", type, new Storage.InMemory(Pointers.NULL), cursor)
          .parts().stream().map(KernelValue::name).toList();
    } catch (DebugException e) {
      return List.of();
    }
  }
}
