/**
 * Compares what two runs of one launch left in memory, and finds the stores behind the differences
 * by running it again. It does so for a lone kernel, for each launch of a host, and for two
 * recordings. Uses {@code capture}, {@code data}, {@code launchfile}, {@code runner}, {@code
 * recording} and the engine's replay.
 */
@NullMarked
package cldb.platform.compare;

import org.jspecify.annotations.NullMarked;
