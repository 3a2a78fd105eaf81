/**
 * The typed tree of a program with no errors: names are resolved and every conversion is explicit.
 * Uses the source, types and builtin packages.
 */
@NullMarked
package cldb.frontend.tree;

import org.jspecify.annotations.NullMarked;
