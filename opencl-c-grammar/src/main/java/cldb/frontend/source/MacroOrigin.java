package cldb.frontend.source;

import org.jspecify.annotations.Nullable;

/**
 * The outermost macro whose expansion made some code, and the name in its {@code #define}.
 *
 * @param spelling only for an editor: where the code's first token was typed, if that is a name
 */
public record MacroOrigin(String name, Span definition, @Nullable Span spelling) {}
