package cldb.frontend.tree;

/** The target of a {@code goto} or of a {@code switch}. Equal only to itself. */
public final class JumpLabel {
  private final String name;

  public JumpLabel(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }
}
