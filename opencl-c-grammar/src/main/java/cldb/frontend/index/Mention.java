package cldb.frontend.index;

import cldb.frontend.source.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A name in the source.
 *
 * @param span for a name that a macro brings, the macro's use
 * @param isInFunction false for the name of a function that is being defined
 * @param within the file-scope declaration that holds it; null for a macro
 */
public record Mention(
    Span span, Meaning meaning, boolean declares, boolean isInFunction, @Nullable Span within) {
  /** Where the name was typed, be it in a macro's body. Null if pasting made it. */
  public @Nullable Span spelling() {
    Span typed = span.macro() == null ? span : span.macro().spelling();
    String name = meaning.name();
    return typed != null
            && typed.file().path().isPresent()
            && typed.end() - typed.start() == name.length()
            && typed.file().text().startsWith(name, typed.start())
        ? typed
        : null;
  }

  /** The best place to show: its spelling, or else the macro's use. */
  public Span place() {
    return Objects.requireNonNullElse(spelling(), span);
  }
}
