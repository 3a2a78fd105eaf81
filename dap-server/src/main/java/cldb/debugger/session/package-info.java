/**
 * The debugger itself: runs a host or a lone kernel, and holds it at its stops. May use every other
 * package of the debugger but {@code console}.
 *
 * <p>A launch runs on the thread that brings it, and at a stop that thread waits for a motion.
 * Meanwhile the face's thread looks at the launch, under the stop's lock. Only one launch or API
 * call can be stopped at a time; the others wait for their turn. A ticker delivers pauses and
 * changed breakpoints to a running launch, and reports its progress.
 */
@NullMarked
package cldb.debugger.session;

import org.jspecify.annotations.NullMarked;
