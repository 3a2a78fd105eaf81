package cldb.frontend.types;

/** The type of no value. */
public enum VoidType implements Type {
  VOID;

  @Override
  public long size() {
    return 0;
  }

  @Override
  public int alignment() {
    return 1;
  }

  @Override
  public boolean isComplete() {
    return false;
  }

  @Override
  public String toString() {
    return "void";
  }
}
