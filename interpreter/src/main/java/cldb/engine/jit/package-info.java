/**
 * The second tier: turns a kernel's bytecode into a JVM class that runs whole work-groups. May use
 * {@code exec} and all that it uses.
 */
@NullMarked
package cldb.engine.jit;

import org.jspecify.annotations.NullMarked;
