/**
 * Runs compiled code, and takes every access that fails its quick test through the interpreter's
 * own checks. The generated classes belong to this package. May use {@code exec} and all that it
 * uses.
 */
@NullMarked
package cldb.engine.jit.runtime;

import org.jspecify.annotations.NullMarked;
