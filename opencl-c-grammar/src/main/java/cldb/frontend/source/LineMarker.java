package cldb.frontend.source;

/**
 * The effect of a {@code #line} directive.
 *
 * @param file the name that the following lines claim to come from
 * @param shift what is added to a physical line to give the claimed one
 */
public record LineMarker(String file, int shift) {}
