/**
 * A work-item's frames, variables and expressions, and how they are written for the user. May use
 * {@code cldb.debugger.program}.
 */
@NullMarked
package cldb.debugger.value;

import org.jspecify.annotations.NullMarked;
