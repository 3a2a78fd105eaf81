package cldb.debugger;

/** A place in a source. Lines and columns count from 1. */
public record Position(Source source, int line, int column) {
  @Override
  public String toString() {
    return source.name() + ":" + line;
  }
}
