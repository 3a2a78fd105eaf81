/**
 * Finds out, before a launch runs, through which buffers its work-groups may affect each other. May
 * use {@code builtins}, {@code lower}, {@code jit}, {@code exec} and all that they use.
 */
@NullMarked
package cldb.engine.sharing;

import org.jspecify.annotations.NullMarked;
