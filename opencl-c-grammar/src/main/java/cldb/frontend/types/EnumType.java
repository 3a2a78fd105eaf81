package cldb.frontend.types;

import java.util.List;

/** An enumeration. Each declaration is a type of its own. */
public final class EnumType implements Type {
  /** One named value. */
  public record Enumerator(String name, long value) {}

  private final String spelling;
  private final ScalarType underlying;
  private final List<Enumerator> enumerators;

  /** An enumeration held in the integer type {@code underlying}. */
  public EnumType(String spelling, ScalarType underlying, List<Enumerator> enumerators) {
    this.spelling = spelling;
    this.underlying = underlying;
    this.enumerators = List.copyOf(enumerators);
  }

  public List<Enumerator> enumerators() {
    return enumerators;
  }

  @Override
  public ScalarType representation() {
    return underlying;
  }

  @Override
  public long size() {
    return underlying.size();
  }

  @Override
  public int alignment() {
    return underlying.alignment();
  }

  @Override
  public String toString() {
    return spelling;
  }
}
