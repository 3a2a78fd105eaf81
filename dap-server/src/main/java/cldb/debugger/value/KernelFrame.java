package cldb.debugger.value;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Value;
import cldb.debugger.VariableGroup;
import cldb.debugger.program.CodePoint;
import cldb.engine.builtins.Builtins;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Statement;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Event;
import cldb.frontend.source.Span;
import cldb.frontend.types.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of one work-item. */
public final class KernelFrame implements CallFrame {
  private static final Pattern LAST_NAME = Pattern.compile("(?:([\\w\\[\\].>-]+)(\\.|->))?(\\w*)$");
  private static final int LONGEST_COMPLETED = 200;

  /** With fewer typed, hundreds of built-ins would bury the program's names. */
  private static final int LETTERS_OF_A_BUILTIN = 3;

  private final FrameCursor cursor;
  private final Event.@Nullable Returned returned;
  private @Nullable List<VariableGroup> scopes;

  /** A frame, with the call that just returned to it. */
  public KernelFrame(FrameCursor cursor, Event.@Nullable Returned returned) {
    this.cursor = cursor;
    this.returned = returned;
  }

  /** The innermost frame of the work-item that is running. */
  public static KernelFrame current(StoppedAccess access) {
    return new KernelFrame(FrameCursor.current(access), null);
  }

  public FrameCursor cursor() {
    return cursor;
  }

  @Override
  public String name() {
    return cursor.codePoint().function().name();
  }

  @Override
  public Optional<Position> position() {
    return Optional.of(
        cursor.access().program().sources().positionOf(cursor.inFrame(at -> at.span())));
  }

  @Override
  public Optional<String> builtLine() {
    return cursor.access().program().sources().builtLineOf(cursor.inFrame(at -> at.span()));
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
    return new FrameEvaluator(cursor).evaluate(expression.strip(), false);
  }

  @Override
  public Value execute(String expression) {
    return new FrameEvaluator(cursor).evaluate(expression.strip().replaceFirst(";$", ""), true);
  }

  @Override
  public List<String> complete(String text) {
    Matcher last =
        LAST_NAME.matcher(text.substring(Math.max(0, text.length() - LONGEST_COMPLETED)));
    if (!last.find()) {
      return List.of();
    }
    String typed = last.group(3);
    var names = new TreeSet<String>();
    if (last.group(1) != null) {
      names.addAll(membersOf(last.group(1) + (last.group(2).equals("->") ? "[0]" : "")));
    } else {
      names.addAll(cursor.codePoint().scope().names());
      names.addAll(typed.length() < LETTERS_OF_A_BUILTIN ? List.of() : Builtins.library().names());
    }
    // The compiler's own macros wait for their first letter.
    return names.stream()
        .filter(name -> name.startsWith(typed) && !(typed.isEmpty() && name.matches("(_|CL).*")))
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
        onThisLine = cursor.access().program().sources().shareLine(statement.span(), line);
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
      Type type = new FrameEvaluator(cursor).compile(expression).tree().type();
      // Only the names are wanted, so the value need not be readable.
      return new KernelValue("", "", type, new ValueStorage.InMemory(Pointers.NULL), cursor)
          .parts().stream().map(KernelValue::name).toList();
    } catch (DebugException e) {
      return List.of();
    }
  }
}
