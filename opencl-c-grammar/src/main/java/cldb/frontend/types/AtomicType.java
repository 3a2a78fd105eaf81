package cldb.frontend.types;

/** A C11 atomic, laid out as its value. {@code atomic_flag} is {@code atomic_int}. */
public record AtomicType(ScalarType value) implements Type {
  @Override
  public long size() {
    return value.size();
  }

  @Override
  public int alignment() {
    return value.alignment();
  }

  @Override
  public ScalarType representation() {
    return value;
  }

  @Override
  public String toString() {
    return "atomic_" + value;
  }
}
