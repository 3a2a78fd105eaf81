/**
 * The commands that start with a colon, the same in an editor's console and in the terminal. May
 * use only the debugger's public face.
 */
@NullMarked
package cldb.debugger.console;

import org.jspecify.annotations.NullMarked;
