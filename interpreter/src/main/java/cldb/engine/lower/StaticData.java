package cldb.engine.lower;

import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.engine.memory.ResourceException;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Computes the first contents of global and constant variables, by lowering to constants. */
final class StaticData {
  private final Context context;
  private final MemorySegment bytes;

  private StaticData(Context context, MemorySegment bytes) {
    this.context = context;
    this.bytes = bytes;
  }

  /** A constant that the source does not name. */
  static MemoryVariable zeros(Lowering program, Type type) {
    return program.table().declare("", type, AddressSpace.CONSTANT, type.alignment());
  }

  static void fill(Lowering program, MemoryVariable variable, Initializer initializer, Span span) {
    Context context = new Context(program, variable.name(), null, span);
    new StaticData(context, segment(variable)).store(0, initializer);
  }

  /** The components of a constant variable that is no aggregate. */
  static List<Operand> valueOf(MemoryVariable variable) {
    byte[] contents = segment(variable).toArray(ValueLayout.JAVA_BYTE);
    List<Operand> components = new ArrayList<>();
    for (long bits : Components.fromBytes(variable.type(), contents)) {
      components.add(new Constant(Shapes.kind(variable.type()), bits));
    }
    return components;
  }

  private void store(long base, Initializer initializer) {
    for (Initializer.Element element : initializer.elements()) {
      Expr value = element.value();
      MemorySegment target = bytes.asSlice(base + element.offset(), value.type().size());
      if (!Types.isAggregate(value.type())) {
        target.copyFrom(MemorySegment.ofArray(Components.toBytes(value.type(), bitsOf(value))));
      } else if (value instanceof Expr.Load(Place.Temporary literal)) {
        target.fill((byte) 0);
        store(base + element.offset(), literal.initializer());
      } else if (value instanceof Expr.Load(Place.Named named)) {
        target.copyFrom(segment(context.program.storageOf(named.variable())));
      } else {
        throw notConstant(value);
      }
    }
  }

  private long[] bitsOf(Expr value) {
    List<Operand> components = context.values.components(value);
    long[] bits = new long[components.size()];
    for (int component = 0; component < bits.length; component++) {
      if (!(components.get(component) instanceof Constant constant)) {
        throw notConstant(value);
      }
      bits[component] = constant.bits();
    }
    return bits;
  }

  private static ResourceException notConstant(Expr value) {
    return new ResourceException(
        value.span() + ": this initializer cannot be computed before the program runs");
  }

  private static MemorySegment segment(MemoryVariable variable) {
    return Objects.requireNonNull(variable.storage()).segment();
  }
}
