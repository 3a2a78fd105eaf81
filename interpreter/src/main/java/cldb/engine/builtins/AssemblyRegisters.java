package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.vendor.AssemblyLine;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.ScalarType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each name in an {@code asm} statement holds so far. Registers hold bits, of no one type. */
final class AssemblyRegisters {
  /** As in {@code t}, or {@code t<4>} for {@code t0} to {@code t3}. */
  private static final Pattern DECLARED = Pattern.compile("(%?[A-Za-z_$][\\w$]*)(?:<(\\d{1,3})>)?");

  final BuiltinCall call;
  final Supplier<Register> carry;
  private final Map<String, Scalar> values = new HashMap<>();

  AssemblyRegisters(BuiltinCall call, List<Scalar> operands, Supplier<Register> carry) {
    this.call = call;
    this.carry = carry;
    for (int i = 0; i < operands.size(); i++) {
      values.put("%" + i, operands.get(i));
    }
  }

  /** The same bits as a type of any size. */
  static Scalar cast(Scalar value, ScalarType type) {
    if (value.type() == type) {
      return value;
    }
    Scalar bits = value.type().isFloating() ? value.asUnsigned() : value;
    return type.isFloating() ? bits.to(ScalarTypes.unsigned(type)).as(type) : bits.to(type);
  }

  void declare(AssemblyLine line) {
    for (String operand : line.operands()) {
      Matcher name = DECLARED.matcher(operand);
      if (!name.matches()) {
        throw line.mistake("'" + operand + "' cannot be the name of a register");
      }
      int count = name.group(2) == null ? 0 : Integer.parseInt(name.group(2));
      values.put(name.group(1), call.constant(UINT, 0));
      for (int i = 0; i < count; i++) {
        values.put(name.group(1) + i, call.constant(LONG, 0));
      }
    }
  }

  Scalar operand(int index) {
    return Objects.requireNonNull(values.get("%" + index));
  }

  @Nullable Scalar find(String name) {
    return values.get(name);
  }

  void set(String name, Scalar value) {
    values.put(name, value);
  }
}
