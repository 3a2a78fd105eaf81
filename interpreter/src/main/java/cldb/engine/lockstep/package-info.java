/**
 * Keeps the lanes of a sub-group in step, by adding meetings to a kernel's code where that can
 * change a result. The tiers, the checks and the history then need to know nothing of lockstep. May
 * use {@code sharing} and all that it uses.
 */
@NullMarked
package cldb.engine.lockstep;

import org.jspecify.annotations.NullMarked;
