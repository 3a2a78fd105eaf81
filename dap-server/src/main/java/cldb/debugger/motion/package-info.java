/**
 * Moves a launch: continuing, stepping, going back, and going to other work-items. Each motion is a
 * search or a few on the engine's one replay operation. May use {@code cldb.debugger.breakpoint}
 * and what that uses.
 */
@NullMarked
package cldb.debugger.motion;

import org.jspecify.annotations.NullMarked;
