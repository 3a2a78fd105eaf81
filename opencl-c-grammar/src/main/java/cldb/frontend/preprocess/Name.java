package cldb.frontend.preprocess;

import org.jspecify.annotations.Nullable;

/** An identifier or punctuator, of which each program has one object for each spelling. */
public final class Name {
  final String text;
  final int hash;
  private final int id;
  @Nullable Name nextInBucket;

  /** The newest entry of the name's history as a macro; null until the name is first looked up. */
  MacroTable.@Nullable Entry macro;

  Name(String text, int hash, int id) {
    this.text = text;
    this.hash = hash;
    this.id = id;
  }

  /** A small number, by which later stages keep their own facts about names in arrays. */
  public int id() {
    return id;
  }
}
