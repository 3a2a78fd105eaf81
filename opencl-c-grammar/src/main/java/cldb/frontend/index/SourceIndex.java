package cldb.frontend.index;

import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.preprocess.PreprocessorListener;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the names, includes and excluded lines of one source and its headers. */
public final class SourceIndex implements PreprocessorListener {
  /** An {@code #include}, by the place of the header's name. */
  public record Include(Span span, SourceFile header) {}

  private final List<Mention> mentions = new ArrayList<>();
  private final List<Include> includes = new ArrayList<>();
  private final Map<SourceFile, Integer> readings = new HashMap<>();
  private final Map<Span, Integer> exclusions = new LinkedHashMap<>();
  private @Nullable Span declaration;

  /** In the order in which they were met. A macro's body has some for each expansion. */
  public List<Mention> mentions() {
    return Collections.unmodifiableList(mentions);
  }

  public List<Include> includes() {
    return Collections.unmodifiableList(includes);
  }

  /** The lines that a conditional has left out each time that their file was read. */
  public List<Span> excluded() {
    return exclusions.keySet().stream()
        .filter(
            lines -> exclusions.getOrDefault(lines, 0) >= readings.getOrDefault(lines.file(), 1))
        .toList();
  }

  /** For the checker: the names that follow lie in this file-scope declaration. */
  public void beginDeclaration(Span whole) {
    declaration = whole;
  }

  /** For the checker. */
  public void add(Span span, Meaning meaning, boolean declares, boolean isInFunction) {
    mentions.add(new Mention(span, meaning, declares, isInFunction, declaration));
  }

  @Override
  public void macroNamed(Span name, MacroDefinition macro, boolean defines) {
    mentions.add(new Mention(name, new Meaning.OfMacro(macro), defines, false, null));
  }

  @Override
  public void included(Span name, SourceFile header) {
    includes.add(new Include(name, header));
  }

  @Override
  public void entered(SourceFile header) {
    readings.merge(header, 1, Integer::sum);
  }

  @Override
  public void leftOut(Span lines) {
    exclusions.merge(lines, 1, Integer::sum);
  }
}
