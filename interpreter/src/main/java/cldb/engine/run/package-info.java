/**
 * Runs a launch to its end on all cores, with no debugger. May use {@code jit}, {@code exec} and
 * all that they use.
 */
@NullMarked
package cldb.engine.run;

import org.jspecify.annotations.NullMarked;
