package cldb.frontend.preprocess;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;

/** Hears what the preprocessor does, which no later stage can see. */
public interface PreprocessorListener {
  /** A macro is defined, expanded, tested or removed. */
  void macroNamed(Span name, MacroDefinition macro, boolean defines);

  /** A header is found, whether or not it must be read again. */
  void included(Span name, SourceFile header);

  /** Reading goes on at the start of a header. */
  void entered(SourceFile header);

  /** A conditional passes over whole lines. */
  void leftOut(Span lines);
}
