package cldb.frontend.types;

import java.util.List;

/** A struct or a union. Each declaration is a type of its own. */
public final class StructType implements Type {
  /**
   * A member.
   *
   * @param name empty for an anonymous struct or union, whose members count as its parent's
   * @param offset bytes from the start of the struct
   */
  public record Field(String name, DeclaredType declared, long offset) {
    public Type type() {
      return declared.type();
    }
  }

  private final boolean union;
  private final String tag;
  private String typedefName = "";
  private List<Field> fields = List.of();
  private long size;
  private int alignment = 1;
  private boolean complete;

  /** A type with no members yet. The tag may be empty. */
  public StructType(boolean union, String tag) {
    this.union = union;
    this.tag = tag;
  }

  /** For the checker: gives the type its members. */
  public void complete(List<Field> members, long bytes, int boundary) {
    fields = List.copyOf(members);
    size = bytes;
    alignment = boundary;
    complete = true;
  }

  /** For the checker: offers a typedef's name as the spelling. The first offer wins. */
  public void nameAfter(String typedef) {
    if (typedefName.isEmpty()) {
      typedefName = typedef;
    }
  }

  public boolean isUnion() {
    return union;
  }

  public List<Field> fields() {
    return fields;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public boolean isComplete() {
    return complete;
  }

  @Override
  public String toString() {
    String keyword = union ? "union " : "struct ";
    if (!tag.isEmpty()) {
      return keyword + tag;
    }
    return typedefName.isEmpty() ? keyword + "(anonymous)" : typedefName;
  }
}
