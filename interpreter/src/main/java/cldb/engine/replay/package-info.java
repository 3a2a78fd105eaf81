/**
 * Runs one launch under the debugger, forward and back, in the one order of work-items. Start at
 * {@link cldb.engine.replay.Execution}. May use every other package of the engine.
 */
@NullMarked
package cldb.engine.replay;

import org.jspecify.annotations.NullMarked;
