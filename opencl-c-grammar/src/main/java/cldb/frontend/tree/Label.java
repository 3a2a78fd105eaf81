package cldb.frontend.tree;

/** The target of a {@code goto} or of a {@code switch}. Equal only to itself. */
public final class Label {
  private final String name;

  public Label(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }
}
