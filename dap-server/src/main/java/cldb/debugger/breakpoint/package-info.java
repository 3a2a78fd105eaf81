/**
 * The user's breakpoints: where each is in every program, what it becomes in a launch, and why it
 * cannot be hit. May use {@code cldb.debugger.value} and what that uses.
 */
@NullMarked
package cldb.debugger.breakpoint;

import org.jspecify.annotations.NullMarked;
