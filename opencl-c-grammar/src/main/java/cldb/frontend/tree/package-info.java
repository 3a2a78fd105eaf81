/**
 * The typed tree of a program with no errors: names are resolved and every conversion is explicit.
 * Uses the source, types, builtin and profile packages.
 */
@NullMarked
package cldb.frontend.tree;

import org.jspecify.annotations.NullMarked;
