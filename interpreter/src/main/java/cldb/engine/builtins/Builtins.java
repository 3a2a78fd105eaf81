package cldb.engine.builtins;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Operand;
import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The library of built-in functions: their signatures for the checker, their code for lowering. */
public final class Builtins implements BuiltinLibrary {
  private static final Builtins LIBRARY = new Builtins();

  private final Map<String, List<BuiltinOverload>> known = new ConcurrentHashMap<>();

  private Builtins() {}

  public static BuiltinLibrary library() {
    return LIBRARY;
  }

  /**
   * Emits a call whose arguments have been evaluated, and gives the lanes of its result.
   *
   * <p>A result lane may be a constant or one of the arguments' own registers.
   */
  public static List<Operand> expand(
      CodeBuilder code, Expr.BuiltinCall call, List<List<Operand>> arguments) {
    Expansion expansion = (Expansion) call.overload().implementation();
    return Scalar.operands(expansion.expand(new BuiltinCall(code, call, arguments)));
  }

  @Override
  public List<BuiltinOverload> overloads(String name) {
    List<BuiltinOverload> overloads = known.get(name);
    if (overloads == null) {
      overloads = List.copyOf(search(name).overloads());
      // Only hits are remembered: the names that programs make up have no end.
      if (!overloads.isEmpty()) {
        known.put(name, overloads);
      }
    }
    return overloads;
  }

  @Override
  public Collection<String> names() {
    return search("").names();
  }

  @Override
  public Object assemble(
      Profile profile, String text, List<Type> operands, int outputs, Span span) {
    return Assembly.of(profile, text, operands, outputs, span);
  }

  private static RowLookup search(String name) {
    RowLookup table = new RowLookup(name);
    for (Family family : Family.values()) {
      family.declare(table);
      if (!table.overloads().isEmpty()) {
        break;
      }
    }
    return table;
  }

  /** A search loads the tables in this order, so those that most kernels need come first. */
  private enum Family {
    WORK_ITEM,
    SYNCHRONIZATION,
    COMMON,
    MATH,
    INTEGERS,
    CONVERSION,
    GEOMETRIC,
    RELATIONAL,
    VECTOR_DATA,
    SHUFFLE,
    ATOMIC,
    PRINTF,
    IMAGE,
    ASYNC_COPY,
    COLLECTIVE,
    SHUFFLE_LANE,
    BALLOT,
    BLOCK,
    ADDRESS_SPACE,
    BIT_FIELD,
    CLANG,
    AMD;

    void declare(RowLookup table) {
      switch (this) {
        case WORK_ITEM -> WorkItemRows.declare(table);
        case SYNCHRONIZATION -> SynchronizationRows.declare(table);
        case COMMON -> CommonRows.declare(table);
        case MATH -> MathRows.declare(table);
        case INTEGERS -> IntegerRows.declare(table);
        case CONVERSION -> ConversionRows.declare(table);
        case GEOMETRIC -> GeometricRows.declare(table);
        case RELATIONAL -> RelationalRows.declare(table);
        case VECTOR_DATA -> VectorDataRows.declare(table);
        case SHUFFLE -> ShuffleRows.declare(table);
        case ATOMIC -> AtomicRows.declare(table);
        case PRINTF -> PrintfRows.declare(table);
        case IMAGE -> ImageRows.declare(table);
        case ASYNC_COPY -> AsyncCopyRows.declare(table);
        case COLLECTIVE -> CollectiveRows.declare(table);
        case SHUFFLE_LANE -> ShuffleLaneRows.declare(table);
        case BALLOT -> BallotRows.declare(table);
        case BLOCK -> BlockRows.declare(table);
        case ADDRESS_SPACE -> AddressSpaceRows.declare(table);
        case BIT_FIELD -> BitFieldRows.declare(table);
        case CLANG -> ClangRows.declare(table);
        case AMD -> AmdRows.declare(table);
      }
    }
  }
}
