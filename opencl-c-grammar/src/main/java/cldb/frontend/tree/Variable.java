package cldb.frontend.tree;

import cldb.frontend.source.Span;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A variable or parameter. Equal only to itself. */
public final class Variable {
  /** How long a variable lives and who shares it. */
  public enum Storage {
    /** Private, and set by the caller. */
    PARAMETER,
    /** Private, inside a function. */
    AUTOMATIC,
    /** A kernel's {@code __local} variable: one for each work-group. */
    WORK_GROUP,
    /** Global or constant: one for the program, wherever it is declared. */
    PROGRAM
  }

  private final String name;
  private final Storage storage;
  private final AddressSpace space;
  private final boolean synthetic;
  private DeclaredType declared;
  private Span span;
  private int alignment = 1;
  private boolean addressTaken;
  private @Nullable Initializer initializer;

  /** A synthetic variable is one the user did not name: a string literal or a temporary. */
  public Variable(
      String name,
      DeclaredType declared,
      Storage storage,
      AddressSpace space,
      boolean synthetic,
      Span span) {
    this.name = name;
    this.declared = declared;
    this.storage = storage;
    this.space = space;
    this.synthetic = synthetic;
    this.span = span;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return declared.type();
  }

  public DeclaredType declared() {
    return declared;
  }

  public Storage storage() {
    return storage;
  }

  /** Where the variable itself lives; private for every parameter. */
  public AddressSpace space() {
    return space;
  }

  public boolean isSynthetic() {
    return synthetic;
  }

  /** The name in the declaration. */
  public Span span() {
    return span;
  }

  /** The type's alignment, or more where an attribute asks for it. */
  public int alignment() {
    return Math.max(alignment, type().alignment());
  }

  /** Whether an {@link Expr.AddressOf} names this variable or a part of it. */
  public boolean isAddressTaken() {
    return addressTaken;
  }

  /**
   * The first value of a {@link Storage#PROGRAM} variable, which is zero without one. It reads no
   * variable and calls nothing, but may take addresses.
   */
  public Optional<Initializer> initializer() {
    return Optional.ofNullable(initializer);
  }

  /** For the checker. */
  public void takeAddress() {
    addressTaken = true;
  }

  /** For the checker. */
  public void alignTo(int boundary) {
    alignment = Math.max(alignment, boundary);
  }

  /** For the checker: a later declaration or an initializer has completed the type. */
  public void redeclare(DeclaredType completed, Span at) {
    declared = completed;
    span = at;
  }

  /** For the checker. */
  public void initialize(Initializer value) {
    initializer = value;
  }

  @Override
  public String toString() {
    return name;
  }
}
