package cldb.engine.lower;

import cldb.engine.builtins.Conversions;
import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** {@code as_T} on components in registers: joins or splits their bits in little-endian order. */
final class Reinterpretation {
  private Reinterpretation() {}

  static List<Operand> of(CodeBuilder code, List<Operand> value, Type from, Type to) {
    ScalarType source = ScalarTypes.of(from);
    ScalarType target = ScalarTypes.of(to);
    List<Operand> bits = new ArrayList<>();
    for (Operand component : value) {
      bits.add(Conversions.toBits(code, component, source));
    }
    if (from.components() == 3) {
      bits.add(Constant.zero(bits.getFirst().kind()));
    }
    List<Operand> results = new ArrayList<>();
    for (int component = 0; component < to.components(); component++) {
      Operand piece =
          source.size() >= target.size()
              ? part(code, bits, component, bitsType(source), bitsType(target))
              : whole(code, bits, component, bitsType(source), bitsType(target));
      results.add(Conversions.fromBits(code, piece, target));
    }
    return results;
  }

  private static Operand part(
      CodeBuilder code, List<Operand> bits, int component, ScalarType wide, ScalarType narrow) {
    int parts = wide.bits() / narrow.bits();
    Operand piece = bits.get(component / parts);
    if (component % parts != 0) {
      Constant shift = Constant.of(component % parts * narrow.bits());
      piece = code.compute(Opcode.of("USHR", piece.kind()), piece, shift);
    }
    return Conversions.convert(code, piece, wide, narrow);
  }

  private static Operand whole(
      CodeBuilder code, List<Operand> bits, int component, ScalarType narrow, ScalarType wide) {
    int parts = wide.bits() / narrow.bits();
    ScalarType unsigned = ScalarType.integer(narrow.size(), false);
    ScalarType register = wide.size() == Long.BYTES ? ScalarType.ULONG : ScalarType.UINT;
    Operand sum = OperatorLowering.integer(register, 0);
    for (int part = 0; part < parts; part++) {
      Operand piece =
          Conversions.convert(code, bits.get(component * parts + part), narrow, unsigned);
      if (narrow == unsigned && narrow.size() < Integer.BYTES) {
        // Changes no bit, but tells the check for unset values that there are no upper bytes.
        piece = code.compute(Opcode.AND_I32, piece, Constant.of((1 << narrow.bits()) - 1));
      }
      piece = Conversions.convert(code, piece, unsigned, register);
      if (part == 0) {
        sum = piece;
      } else {
        Constant shift = Constant.of(part * narrow.bits());
        piece = code.compute(Opcode.of("SHL", piece.kind()), piece, shift);
        sum = code.compute(Opcode.of("OR", piece.kind()), sum, piece);
      }
    }
    return Conversions.convert(code, sum, register, wide);
  }

  /** The integer type that {@link Conversions#toBits} gives. */
  private static ScalarType bitsType(ScalarType type) {
    return type.isFloating() ? ScalarType.integer(type.size(), true) : type;
  }
}
