/**
 * Runs one launch under the debugger, forward and back, in the one order of work-items. Start at
 * {@link cldb.engine.replay.Execution}.
 *
 * <p>Behind it, {@code Player} is the state at one moment and {@code History} the checkpoints. A
 * {@code Pass} runs forward, in the fastest way that a {@code Search} allows, and {@code Rewind}
 * searches backward with passes. {@code WorkItemView} and {@code Frame} show and edit a moment.
 *
 * <p>May use every other package of the engine.
 */
@NullMarked
package cldb.engine.replay;

import org.jspecify.annotations.NullMarked;
