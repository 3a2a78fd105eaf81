/**
 * The JVM tier's own form of code, blocks of simple operations, with the analyses that need no more
 * than that. May use {@code runtime} and {@code bytecode}.
 */
@NullMarked
package cldb.engine.jit.graph;

import org.jspecify.annotations.NullMarked;
