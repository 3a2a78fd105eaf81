/**
 * Reads the static Java methods that define built-ins back into a {@code graph}, so that vector
 * code computes them from the same definition, and gets the same bits. May use {@code graph},
 * {@code runtime} and all that they use.
 */
@NullMarked
package cldb.engine.jit.lift;

import org.jspecify.annotations.NullMarked;
