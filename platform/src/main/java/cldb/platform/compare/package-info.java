/**
 * Compares what two runs of one launch left in memory, and finds the stores behind the differences
 * by running it again. Uses {@code data}, {@code launchfile} and the engine's replay.
 */
@NullMarked
package cldb.platform.compare;

import org.jspecify.annotations.NullMarked;
