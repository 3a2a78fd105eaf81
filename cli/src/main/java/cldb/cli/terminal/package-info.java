/**
 * The debugger's face in a terminal: gdb's commands, read through JLine or from a pipe. It keeps
 * only what gdb's manners need, such as the selected frame; all else is {@code cldb.debugger}'s.
 */
@NullMarked
package cldb.cli.terminal;

import org.jspecify.annotations.NullMarked;
