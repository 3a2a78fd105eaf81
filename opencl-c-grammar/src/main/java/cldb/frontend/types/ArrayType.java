package cldb.frontend.types;

/** An array. Its length is {@link #UNKNOWN_LENGTH} for {@code T[]}. */
public record ArrayType(Type element, long length) implements Type {
  public static final long UNKNOWN_LENGTH = -1;

  @Override
  public long size() {
    return element.size() * Math.max(length, 0);
  }

  @Override
  public int alignment() {
    return element.alignment();
  }

  @Override
  public boolean isComplete() {
    return length != UNKNOWN_LENGTH;
  }

  /** The first element type that is not an array. */
  public Type innermost() {
    return element instanceof ArrayType inner ? inner.innermost() : element;
  }

  String dimensions() {
    String own = isComplete() ? "[" + length + "]" : "[]";
    return element instanceof ArrayType inner ? own + inner.dimensions() : own;
  }

  @Override
  public String toString() {
    return innermost() + dimensions();
  }
}
