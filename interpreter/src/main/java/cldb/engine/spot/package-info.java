/**
 * {@code spot-check}: a rehearsal of some of a launch's work-groups with the checks for races and
 * uninitialized values, whose writes are then undone; and the proof that a launch needs neither
 * check. May use {@code lockstep} and all that it uses.
 */
@NullMarked
package cldb.engine.spot;

import org.jspecify.annotations.NullMarked;
