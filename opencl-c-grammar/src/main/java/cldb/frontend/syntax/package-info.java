/**
 * Parses preprocessed tokens, one declaration at a time, with the ANTLR grammar {@code OpenCl.g4}.
 * Uses the source and preprocess packages.
 */
@NullMarked
package cldb.frontend.syntax;

import org.jspecify.annotations.NullMarked;
