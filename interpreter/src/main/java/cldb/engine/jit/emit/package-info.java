/**
 * Writes a graph as JVM methods that are small enough for HotSpot to compile. May use {@code
 * graph}, {@code runtime} and all that they use.
 */
@NullMarked
package cldb.engine.jit.emit;

import org.jspecify.annotations.NullMarked;
