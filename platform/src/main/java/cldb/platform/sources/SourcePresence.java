package cldb.platform.sources;

import cldb.frontend.source.SourceFile;

/** Whether a program holds a source. */
public sealed interface SourcePresence {
  /** It does, and this is the text that the user sees. */
  record Held(SourceFile text) implements SourcePresence {}

  /** The program was built from another version of the file. */
  record Differs(int fromLine) implements SourcePresence {
    /** Says so of the file with this name. */
    public String describe(String name) {
      return name + " differs from the text that was built, from line " + fromLine;
    }
  }

  /** The program has nothing to do with it. */
  record Absent() implements SourcePresence {}
}
