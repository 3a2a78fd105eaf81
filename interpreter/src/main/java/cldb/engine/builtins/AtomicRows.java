package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.List;
import java.util.Locale;

/** The atomic functions: those of OpenCL 1.0 and 1.1, and those of C11. */
final class AtomicRows {

  private static final Gentypes WHOLE = Gentypes.of(INT, UINT, LONG, ULONG).scalars();
  private static final Gentypes STORABLE =
      Gentypes.of(INT, UINT, LONG, ULONG, FLOAT, DOUBLE).scalars();
  private static final String[] ARITHMETIC = {"add", "sub", "and", "or", "xor", "min", "max"};

  /** What {@code cl_ext_float_atomics} adds. */
  private static final List<String> ON_FLOATS = List.of("add", "sub", "min", "max");

  private static final Gentypes REAL = Gentypes.of(FLOAT, DOUBLE).scalars();

  /** {@code memory_order_relaxed}. */
  private static final long RELAXED = 0;

  private AtomicRows() {}

  static void declare(RowLookup table) {
    if (table.section("atom")) {
      declareOld(table, "atomic_");
      declareOld(table, "atom_");
      declareC11(table);
    }
  }

  private static void declareOld(RowLookup table, String prefix) {
    String modify = "gentype(volatile gentype*, gentype)";
    if (table.prefixedRow(prefix, ARITHMETIC)) {
      table.add(WHOLE, modify, arithmetic(table.nameAfter(prefix)));
    }
    if (table.prefixedRow(prefix, "xchg")) {
      table.addComponentwise(WHOLE, modify, AtomicRows::exchange);
      table.addComponentwise(Gentypes.of(FLOAT).scalars(), modify, AtomicRows::exchange);
    }
    if (table.prefixedRow(prefix, "inc", "dec")) {
      int step = table.name().endsWith("inc") ? 1 : -1;
      table.addComponentwise(
          WHOLE,
          "gentype(volatile gentype*)",
          in ->
              PointerAccesses.atomic(
                  AtomicOp.ADD, in.x(), in.call().constant(valueType(in), step)));
    }
    if (table.prefixedRow(prefix, "cmpxchg")) {
      table.addComponentwise(
          WHOLE,
          "gentype(volatile gentype*, gentype, gentype)",
          in -> compareExchange(in.x(), in.y(), in.z()));
    }
  }

  private static void declareC11(RowLookup table) {
    if (table.row("atomic_init")) {
      table.addVoid(
          STORABLE,
          "void(volatile atomic*, gentype)",
          call ->
              PointerAccesses.store(call.scalar(0), call.components(1), call.type(1).alignment()));
    }
    for (String operation : ARITHMETIC) {
      if (row(table, "atomic_fetch_" + operation)) {
        add(table, WHOLE, "gentype(volatile atomic*, gentype", 1, arithmetic(operation));
        if (ON_FLOATS.contains(operation)) {
          add(table, REAL, "gentype(volatile atomic*, gentype", 1, in -> floating(in, operation));
        }
      }
    }
    if (row(table, "atomic_load")) {
      Componentwise load = in -> PointerAccesses.atomicLoad(in.x(), valueType(in));
      add(table, STORABLE, "gentype(const volatile atomic*", 1, load);
    }
    if (row(table, "atomic_store")) {
      add(table, STORABLE, "void(volatile atomic*, gentype", 1, AtomicRows::exchange);
    }
    if (row(table, "atomic_exchange")) {
      add(table, STORABLE, "gentype(volatile atomic*, gentype", 1, AtomicRows::exchange);
    }
    if (row(table, "atomic_compare_exchange_strong")
        || row(table, "atomic_compare_exchange_weak")) {
      add(table, STORABLE, "bool(volatile atomic*, gentype*, gentype", 2, AtomicRows::tryExchange);
    }
    if (row(table, "atomic_flag_test_and_set")) {
      add(table, Gentypes.NONE, "bool(volatile atomic*", 1, in -> setFlag(in, 1));
    }
    if (row(table, "atomic_flag_clear")) {
      add(table, Gentypes.NONE, "void(volatile atomic*", 1, in -> setFlag(in, 0));
    }
  }

  private static boolean row(RowLookup table, String name) {
    return table.prefixedRow(name, "", "_explicit");
  }

  /** Completes a signature, for an explicit form with its memory orders and an optional scope. */
  private static void add(
      RowLookup table, Gentypes types, String start, int orders, Componentwise access) {
    if (table.name().endsWith("_explicit")) {
      String ordered = start + ", uint".repeat(orders);
      table.add(types, ordered + ")", call -> fenced(call, access, isRelaxed(call, orders)));
      table.add(
          types, ordered + ", uint)", call -> fenced(call, access, isRelaxed(call, orders + 1)));
    } else {
      table.add(types, start + ")", call -> fenced(call, access, false));
    }
  }

  private static boolean isRelaxed(BuiltinCall call, int fromEnd) {
    return call.scalar(call.count() - fromEnd).operand() instanceof Constant order
        && order.bits() == RELAXED;
  }

  private static List<Scalar> fenced(BuiltinCall call, Componentwise access, boolean relaxed) {
    if (!relaxed) {
      call.code().add(new Instruction.Fence(SynchronizationRows.BOTH_FENCES));
    }
    Scalar result = access.compute(new Componentwise.Arguments(call, 0));
    if (!relaxed) {
      call.code().add(new Instruction.Fence(SynchronizationRows.BOTH_FENCES));
    }
    Type type = call.resultType();
    return type == VoidType.VOID ? List.of() : List.of(result.to(ScalarTypes.of(type)));
  }

  private static ScalarType valueType(Componentwise.Arguments in) {
    return ScalarTypes.of(in.call().pointee(0));
  }

  private static Componentwise arithmetic(String operation) {
    AtomicOp signed = AtomicOp.valueOf(operation.toUpperCase(Locale.ROOT));
    AtomicOp unsigned =
        switch (signed) {
          case MIN -> AtomicOp.UMIN;
          case MAX -> AtomicOp.UMAX;
          default -> signed;
        };
    return in ->
        PointerAccesses.atomic(in.y().type().isSigned() ? signed : unsigned, in.x(), in.y());
  }

  private static Scalar floating(Componentwise.Arguments in, String operation) {
    boolean subtracts = operation.equals("sub");
    String name = in.y().type().name() + "_" + (subtracts ? "add" : operation);
    AtomicOp op = AtomicOp.valueOf(name.toUpperCase(Locale.ROOT));
    return PointerAccesses.atomic(op, in.x(), subtracts ? in.y().negated() : in.y());
  }

  private static Scalar exchange(Componentwise.Arguments in) {
    return PointerAccesses.atomic(AtomicOp.EXCHANGE, in.x(), in.y());
  }

  private static Scalar setFlag(Componentwise.Arguments in, int value) {
    return PointerAccesses.atomic(AtomicOp.EXCHANGE, in.x(), in.call().constant(INT, value));
  }

  private static Scalar compareExchange(Scalar pointer, Scalar expected, Scalar desired) {
    Operand old =
        pointer
            .code()
            .atomic(
                AtomicOp.COMPARE_EXCHANGE,
                pointer.operand(),
                desired.operand(),
                expected.operand());
    return desired.with(desired.type(), old);
  }

  /** Compares bits, and after a failure stores the value that it found as the expected one. */
  private static Scalar tryExchange(Componentwise.Arguments in) {
    Scalar desired = in.z().asSigned();
    int alignment = desired.type().alignment();
    Scalar expected = PointerAccesses.load(in.y(), desired.type(), 1, alignment).getFirst();
    Scalar found = compareExchange(in.x(), expected, desired);
    in.call()
        .when(
            found.differentFrom(expected),
            () -> PointerAccesses.store(in.y(), List.of(found), alignment));
    return found.equalTo(expected);
  }
}
