package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.vendor.AssemblyLine;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.ScalarType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One instruction while it is expanded. Its expansion takes the suffixes that it understands, and
 * any that is left makes the instruction unsupported, so none is passed over.
 */
final class AssemblyStep {
  final AssemblyLine line;
  final BuiltinCall call;
  final String opcode;
  private final AssemblyRegisters registers;
  private final List<String> suffixes;
  private int operandsUsed;

  AssemblyStep(AssemblyLine line, AssemblyRegisters registers) {
    this.line = line;
    this.registers = registers;
    this.call = registers.call;
    suffixes = new ArrayList<>(List.of(line.name().split("\\.", -1)));
    opcode = suffixes.removeFirst();
  }

  /** Takes a suffix, if it is there. */
  boolean takeIf(String suffix) {
    return suffixes.remove(suffix);
  }

  /** Takes the one of these suffixes that must be there. */
  String oneOf(String... choices) {
    for (String choice : choices) {
      if (takeIf(choice)) {
        return choice;
      }
    }
    throw line.unsupported();
  }

  /** Takes the last suffix, which is a type. A predicate is a {@code uint} of 0 or 1. */
  ScalarType type() {
    String name = suffixes.isEmpty() ? "" : suffixes.removeLast();
    if (name.matches("[bus](8|16|32|64)")) {
      return ScalarType.integer(
          Integer.parseInt(name.substring(1)) / Byte.SIZE, name.charAt(0) == 's');
    }
    return switch (name) {
      case "pred" -> UINT;
      case "f32" -> FLOAT;
      case "f64" -> DOUBLE;
      default -> throw line.unsupported();
    };
  }

  /** The same where only integers of these many bits will do. */
  ScalarType integerType(Integer... bits) {
    ScalarType type = type();
    if (type.isFloating() || !List.of(bits).contains(type.bits())) {
      throw line.unsupported();
    }
    return type;
  }

  String text(int operand) {
    if (operand >= line.operands().size()) {
      throw line.mistake("an operand is missing");
    }
    operandsUsed = Math.max(operandsUsed, operand + 1);
    return line.operands().get(operand);
  }

  Scalar get(int operand, ScalarType type) {
    return read(text(operand), type);
  }

  Scalar read(String text, ScalarType type) {
    if (text.startsWith("!")) {
      Scalar truth = named(text.substring(1), type);
      return truth.equalTo(truth.constant(0)).to(type);
    }
    return named(text, type);
  }

  /** Sets the destination, which is the first operand. */
  void set(Scalar value) {
    write(text(0), value);
  }

  void write(String name, Scalar value) {
    if (name.equals("_")) {
      return;
    }
    Scalar old = registers.find(name);
    if (old == null) {
      throw line.mistake("'" + name + "' is no operand, nor a register of this statement");
    }
    registers.set(name, guarded(value, old));
  }

  Scalar carry() {
    return new Scalar(call.code(), UINT, registers.carry.get()).plus(call.constant(UINT, 0));
  }

  void setCarry(Scalar flag) {
    Register carry = registers.carry.get();
    call.code().move(carry, guarded(flag.to(UINT), flag.with(UINT, carry)).operand());
  }

  /** Refuses what the expansion has not looked at. */
  void finish() {
    if (!suffixes.isEmpty()) {
      throw line.unsupported();
    }
    if (operandsUsed < line.operands().size()) {
      throw line.mistake("there are too many operands");
    }
  }

  private Scalar guarded(Scalar value, Scalar old) {
    return line.guard().isEmpty()
        ? value
        : read(line.guard(), UINT).choose(value, AssemblyRegisters.cast(old, value.type()));
  }

  private Scalar named(String text, ScalarType type) {
    Scalar value = registers.find(text);
    if (value == null) {
      value = text.matches("-?\\d.*") ? literal(text, type) : PtxLanes.special(this, text);
    }
    return AssemblyRegisters.cast(value, type);
  }

  private Scalar literal(String written, ScalarType type) {
    String text = written.toLowerCase(Locale.ROOT);
    if (text.matches("0f\\p{XDigit}{8}|0d\\p{XDigit}{16}")) {
      Scalar bits = call.constant(LONG, Long.parseUnsignedLong(text.substring(2), 16));
      Scalar number = AssemblyRegisters.cast(bits, text.charAt(1) == 'f' ? FLOAT : DOUBLE);
      return type.isFloating() ? number.to(type) : number;
    }
    if (type.isFloating() && text.matches("-?\\d+(\\.\\d*)?(e[-+]?\\d+)?")) {
      return new Scalar(call.code(), DOUBLE, Constant.of(Double.parseDouble(text))).to(type);
    }
    if (!text.matches("-?(0x\\p{XDigit}{1,16}|0b[01]{1,64}|0[0-7]{0,22}|[1-9]\\d{0,19})u?")) {
      throw line.mistake("'" + written + "' is not a number");
    }
    String digits = text.replaceAll("^-|u$", "");
    int radix =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
    long value = new BigInteger(digits.replaceFirst("^0[xb]", ""), radix).longValue();
    return call.constant(LONG, text.startsWith("-") ? -value : value);
  }
}
