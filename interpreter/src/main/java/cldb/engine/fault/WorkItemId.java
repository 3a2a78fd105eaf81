package cldb.engine.fault;

/** A global id, offset included. Dimensions that the range lacks are 0. */
public record WorkItemId(long x, long y, long z) {
  public long get(int dimension) {
    return dimension == 0 ? x : dimension == 1 ? y : z;
  }

  @Override
  public String toString() {
    return "(" + x + "," + y + "," + z + ")";
  }
}
