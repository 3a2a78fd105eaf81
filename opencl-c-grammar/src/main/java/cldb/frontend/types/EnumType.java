package cldb.frontend.types;

import java.util.List;

/** An enumeration. Each declaration is a type of its own. */
public final class EnumType implements Type {
  /** One named value. */
  public record Enumerator(String name, long value) {}

  private final String tag;
  private String typedefName = "";
  private ScalarType underlying = ScalarType.UINT;
  private List<Enumerator> enumerators = List.of();

  /** An enumeration with no enumerators yet. The tag may be empty. */
  public EnumType(String tag) {
    this.tag = tag;
  }

  /** For the checker: offers a typedef's name as the spelling. The first offer wins. */
  public void nameAfter(String typedef) {
    typedefName = typedefName.isEmpty() ? typedef : typedefName;
  }

  /** For the checker: gives the type its enumerators, and the integer type that holds them. */
  public void complete(ScalarType holder, List<Enumerator> values) {
    underlying = holder;
    enumerators = List.copyOf(values);
  }

  @Override
  public boolean isComplete() {
    return !enumerators.isEmpty();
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
    return !tag.isEmpty()
        ? "enum " + tag
        : typedefName.isEmpty() ? "enum (anonymous)" : typedefName;
  }
}
