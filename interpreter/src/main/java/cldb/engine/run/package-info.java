/**
 * Runs a launch to its end on all cores, with no debugger. May use {@code lockstep} and all that it
 * uses.
 */
@NullMarked
package cldb.engine.run;

import org.jspecify.annotations.NullMarked;
