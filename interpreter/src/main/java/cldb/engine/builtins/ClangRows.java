package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.FLOATING;
import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import cldb.engine.fault.CheckKind;
import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.types.ScalarType;
import java.util.List;

/** The {@code __builtin_} functions of clang that are plain functions. */
final class ClangRows {
  private static final String PREFIX = "__builtin_";

  /** Built-ins that C's library has too: for doubles, and with a final {@code f} for floats. */
  private static final String[] C_MATH =
      ("acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1"
              + " fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10 log1p"
              + " log2 logb modf nextafter pow remainder rint round sin sinh sqrt tan tanh tgamma"
              + " trunc")
          .split(" ");

  private ClangRows() {}

  static void declare(RowLookup table) {
    if (table.section(PREFIX)) {
      declareHints(table);
      declareCounts(table, "", UINT);
      declareCounts(table, "l", ULONG);
      declareCounts(table, "ll", ULONG);
      for (ScalarType type : List.of(UCHAR, USHORT, UINT, ULONG)) {
        declareRearrangements(table, type);
      }

      OverflowRows.declare(table, PREFIX);
      declareMath(table);
      declareMemory(table);
    }
  }

  private static void declareHints(RowLookup table) {
    if (table.prefixedRow(PREFIX, "expect")) {
      table.addComponentwise("long(long, long)", Componentwise.Arguments::x);
    }
    if (table.prefixedRow(PREFIX, "assume")) {
      table.addVoid("void(bool)", ClangRows::assume);
    }
    if (table.prefixedRow(PREFIX, "unreachable")) {
      table.add("void()", _ -> List.of());
    }
    if (table.prefixedRow(PREFIX, "prefetch")) {
      table.add("void(const void*, ...)", _ -> List.of());
    }
  }

  private static void declareCounts(RowLookup table, String suffix, ScalarType type) {
    String signature = "int(" + type + ")";
    if (table.prefixedRow(PREFIX, "clz" + suffix)) {
      table.addComponentwise(signature, in -> IntegerRows.leadingZeros(in.x()));
    }
    if (table.prefixedRow(PREFIX, "ctz" + suffix)) {
      table.addComponentwise(signature, in -> IntegerRows.trailingZeros(in.x()));
    }
    if (table.prefixedRow(PREFIX, "popcount" + suffix)) {
      table.addComponentwise(signature, in -> IntegerRows.countBits(in.x(), "bitCount"));
    }
    if (table.prefixedRow(PREFIX, "parity" + suffix)) {
      table.addComponentwise(signature, in -> parity(IntegerRows.countBits(in.x(), "bitCount")));
    }
    if (table.prefixedRow(PREFIX, "ffs" + suffix)) {
      table.addComponentwise(signature, in -> firstSetBit(in.x()));
    }
    if (table.prefixedRow(PREFIX, suffix + "abs")) {
      table.addComponentwise(
          Gentypes.of(ScalarTypes.signed(type)).scalars(), UNARY, in -> in.x().abs());
    }
  }

  private static void declareRearrangements(RowLookup table, ScalarType type) {
    Gentypes types = Gentypes.of(type).scalars();
    if (type != UCHAR && table.prefixedRow(PREFIX, "bswap" + type.bits())) {
      table.addComponentwise(types, UNARY, in -> reversed(in.x(), "reverseBytes"));
    }
    if (table.prefixedRow(PREFIX, "bitreverse" + type.bits())) {
      table.addComponentwise(types, UNARY, in -> reversed(in.x(), "reverse"));
    }
    if (table.prefixedRow(PREFIX, "rotateleft" + type.bits())) {
      table.addComponentwise(types, BINARY, in -> IntegerRows.rotateLeft(in.x(), in.y().to(INT)));
    }
    if (table.prefixedRow(PREFIX, "rotateright" + type.bits())) {
      table.addComponentwise(
          types, BINARY, in -> IntegerRows.rotateLeft(in.x(), in.y().to(INT).negated()));
    }
  }

  private static void declareMath(RowLookup table) {
    for (String name : C_MATH) {
      if (table.prefixedRow(PREFIX, name, name + "f")) {
        borrow(table, name, table.nameAfter(PREFIX).equals(name) ? DOUBLE : FLOAT);
      }
    }
    if (table.prefixedRow(PREFIX, "isnan", "isinf", "isfinite", "isnormal", "signbit")) {
      for (ScalarType type : FLOATING.elements()) {
        borrow(table, table.nameAfter(PREFIX), type);
      }
    }
  }

  private static void declareMemory(RowLookup table) {
    if (table.prefixedRow(PREFIX, "memcpy", "memmove")) {
      table.addComponentwise("void*(void*, const void*, size_t)", in -> move(in.call()));
    }
    if (table.prefixedRow(PREFIX, "memset")) {
      table.addComponentwise("void*(void*, int, size_t)", in -> fill(in.call()));
    }
  }

  /** Offers the standard function's overload for one scalar type. */
  private static void borrow(RowLookup table, String name, ScalarType type) {
    RowLookup standard = new RowLookup(name);
    CommonRows.declare(standard);
    MathRows.declare(standard);
    RelationalRows.declare(standard);
    for (BuiltinOverload overload : standard.overloads()) {
      if (overload.parameters().getFirst() == type) {
        table.addAlias(overload);
      }
    }
  }

  private static void assume(BuiltinCall call) {
    Scalar holds = call.scalar(0).to(INT);
    call.code()
        .guard(
            holds.equalTo(holds.constant(0)).operand(),
            CheckKind.PORTABILITY,
            "the assumption is false, so a compiler that relies on it may give any result");
  }

  private static Scalar parity(Scalar count) {
    return count.and(count.constant(1));
  }

  private static Scalar firstSetBit(Scalar x) {
    Scalar index = IntegerRows.trailingZeros(x);
    return x.to(BOOL).choose(index.plus(index.constant(1)), index.constant(0));
  }

  static Scalar reversed(Scalar x, String method) {
    Scalar whole = x.invoke(x.type() == ULONG ? ULONG : UINT, IntegerRows.boxOf(x), method);
    return whole.shiftedRight(whole.type().bits() - x.type().bits());
  }

  private static Scalar move(BuiltinCall call) {
    Scalar to = call.scalar(0);
    Scalar from = call.scalar(1);
    Scalar size = call.scalar(2);
    if (size.operand() instanceof Constant known && known.bits() > 0) {
      call.code().add(new Instruction.Copy(to.operand(), from.operand(), known.bits(), 1));
      return to;
    }
    Scalar backward = from.lessThan(to);
    call.repeat(
        size,
        step -> {
          Scalar index = backward.choose(size.minus(step).minus(step.constant(1)), step);
          Operand target = PointerAccesses.moved(to, index, 1).operand();
          Operand source = PointerAccesses.moved(from, index, 1).operand();
          call.code().add(new Instruction.Copy(target, source, 1, 1));
        });
    return to;
  }

  private static Scalar fill(BuiltinCall call) {
    List<Scalar> value = List.of(call.scalar(1).to(UCHAR));
    Scalar start = call.scalar(0);
    call.repeat(
        call.scalar(2),
        index -> PointerAccesses.store(PointerAccesses.moved(start, index, 1), value, 1));
    return start;
  }
}
