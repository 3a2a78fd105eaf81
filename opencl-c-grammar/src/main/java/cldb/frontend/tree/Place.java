package cldb.frontend.tree;

import cldb.frontend.source.Span;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.List;

/** Something that holds a value: C's lvalue. {@link Expr.Load} reads it. */
public sealed interface Place {
  Type type();

  Span span();

  AddressSpace space();

  /** A variable. A string literal is a synthetic variable in constant memory. */
  record Named(Variable variable, Span span) implements Place {
    @Override
    public Type type() {
      return variable.type();
    }

    @Override
    public AddressSpace space() {
      return variable.space();
    }
  }

  /** {@code *pointer}. {@code a[i]} and {@code p->f} are built on it. */
  record Dereference(Expr pointer, Type type, AddressSpace space, Span span) implements Place {}

  /** A member of a struct or union. One of an anonymous member is reached in two steps. */
  record Member(Place base, StructType.Field field, Span span) implements Place {
    @Override
    public Type type() {
      return field.type();
    }

    @Override
    public AddressSpace space() {
      return base.space();
    }
  }

  /**
   * Components of a vector; a scalar for one component. The base is never itself {@code
   * Components}. {@code .hi} and {@code .odd} of a 3-vector name component 3, which may read as
   * anything and need not be written.
   */
  record Components(Place vector, List<Integer> components, Type type, Span span) implements Place {
    @Override
    public AddressSpace space() {
      return vector.space();
    }
  }

  /** A compound literal, or a value given a home: initializes a synthetic variable and names it. */
  record Temporary(Variable variable, Initializer initializer, Span span) implements Place {
    @Override
    public Type type() {
      return variable.type();
    }

    @Override
    public AddressSpace space() {
      return variable.space();
    }
  }
}
