/**
 * Turns one work-item's code into code for a batch of neighbours, one in each lane of a vector. It
 * knows no processor. Start at {@code GraphBuilder}.
 *
 * <p>The result is a {@code VectorGraph} in SSA form. It has no slow paths: whatever is unusual
 * gives the batch up, and scalar code runs it. {@code Divergence} finds where lanes part and which
 * values they share, and {@code LaneConflicts} where they may meet in memory.
 *
 * <p>May use {@code lift}, {@code graph}, {@code runtime} and all that they use.
 */
@NullMarked
package cldb.engine.jit.vector;

import org.jspecify.annotations.NullMarked;
