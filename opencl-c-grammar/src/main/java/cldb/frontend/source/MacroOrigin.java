package cldb.frontend.source;

/** The outermost macro whose expansion made some code, and the name in its {@code #define}. */
public record MacroOrigin(String name, Span definition) {}
