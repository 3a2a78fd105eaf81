package cldb.dap;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Stop;
import cldb.debugger.Value;
import cldb.debugger.VariableGroup;
import cldb.frontend.source.Plural;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.debug.ValueFormat;
import org.eclipse.lsp4j.debug.Variable;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which the editor names frames and values. They belong to one stop, and are not
 * given out again, so that a stale one is refused and never means something else.
 */
final class References {
  /** The numbers above it are those of frames' accounts, among the numbers of sources. */
  private static final int LAST_NUMBER = (1 << 30) - 1;

  private final Debugger debugger;
  private final Map<Integer, Object> byNumber = new HashMap<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private @Nullable Stop owner;
  private int last;

  References(Debugger debugger) {
    this.debugger = debugger;
  }

  int numberOf(Object thing) {
    forgetOldStop();
    return numbers.computeIfAbsent(
        thing,
        _ -> {
          last = last % LAST_NUMBER + 1;
          byNumber.put(last, thing);
          return last;
        });
  }

  <T> T get(int number, Class<T> type, String what) {
    forgetOldStop();
    Object thing = byNumber.get(number);
    if (!type.isInstance(thing)) {
      throw new DebugException(what + " " + number + " does not belong to the current stop");
    }
    return type.cast(thing);
  }

  /** The frame with this id, or with none, the innermost frame of the stop. */
  CallFrame frame(@Nullable Integer id) {
    return id == null ? debugger.stop().frames().getFirst() : get(id, CallFrame.class, "frame");
  }

  /** The source reference under which the editor can open a frame's account. */
  int numberOfAccount(CallFrame frame) {
    return LAST_NUMBER + numberOf(frame);
  }

  /** Empty when the source reference is not that of an account. */
  Optional<String> account(int reference) {
    return reference > LAST_NUMBER
        ? frame(reference - LAST_NUMBER).account().map(Supplier::get)
        : Optional.empty();
  }

  /** The values under a scope or a value that have names, not indexes. */
  List<Value> members(int number) {
    return switch (get(number, Object.class, "variable reference")) {
      case VariableGroup scope -> scope.variables();
      case ElementRange _ -> List.of();
      default -> get(number, Value.class, "variable reference").members();
    };
  }

  /** The values under a value or a range that have indexes. A scope has none. */
  Optional<ElementRange> elements(int number) {
    return switch (get(number, Object.class, "variable reference")) {
      case Value value -> Optional.of(ElementRange.of(value));
      case ElementRange range -> Optional.of(range);
      default -> Optional.empty();
    };
  }

  /** The variable, member or element that is listed under this name. */
  Value child(int parent, String name) {
    List<Value> candidates =
        name.matches("\\[\\d{1,18}]")
            ? elements(parent)
                .map(
                    range ->
                        range
                            .whole()
                            .elements(Long.parseLong(name.substring(1, name.length() - 1)), 1))
                .orElse(List.of())
            : members(parent);
    return candidates.stream()
        .filter(value -> value.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new DebugException("there is no '" + name + "' here"));
  }

  /** A value as the editor lists it. */
  Variable describe(Value value, @Nullable ValueFormat format) {
    boolean hex = format != null && Boolean.TRUE.equals(format.getHex());
    var variable = new Variable();
    variable.setName(value.name());
    variable.setType(value.type());
    variable.setValue(value.text(hex ? Value.Radix.HEXADECIMAL : Value.Radix.DECIMAL));
    value.expression().ifPresent(variable::setEvaluateName);
    value.address().ifPresent(at -> variable.setMemoryReference(MemoryRequests.reference(at)));
    long elements = value.elementCount();
    int members = value.members().size();
    if (elements > 0) {
      variable.setIndexedVariables(Math.clamp(elements, 0, Integer.MAX_VALUE));
    }
    if (members > 0) {
      variable.setNamedVariables(members);
    }
    variable.setVariablesReference(elements + members > 0 ? numberOf(value) : 0);
    return variable;
  }

  /** A range as the editor lists it. */
  Variable describe(ElementRange range) {
    var variable = new Variable();
    variable.setName(range.name());
    variable.setValue(Plural.of(range.count(), "element"));
    variable.setVariablesReference(numberOf(range));
    return variable;
  }

  private void forgetOldStop() {
    Stop current = debugger.stop();
    if (!current.equals(owner)) {
      owner = current;
      byNumber.clear();
      numbers.clear();
    }
  }
}
