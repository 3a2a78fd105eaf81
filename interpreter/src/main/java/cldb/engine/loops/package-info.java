/**
 * Runs the long loops of an interpreted work-item as JVM code, with its slots and its count of
 * steps exactly as the interpreter would leave them. Start at {@link cldb.engine.loops.HotLoops}.
 *
 * <p>May use {@code exec}, {@code jit} and all that they use.
 */
@NullMarked
package cldb.engine.loops;

import org.jspecify.annotations.NullMarked;
