/**
 * What an editor needs to know of a source: each name's place and meaning. Uses the source, types,
 * tree, builtin, symbols and preprocess packages.
 */
@NullMarked
package cldb.frontend.index;

import org.jspecify.annotations.NullMarked;
