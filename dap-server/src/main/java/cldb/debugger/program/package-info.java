/**
 * A built program as the debugger needs it: its statements, where the user sees them, and
 * expressions compiled in their scopes. May use {@code cldb.debugger.source}.
 */
@NullMarked
package cldb.debugger.program;

import org.jspecify.annotations.NullMarked;
