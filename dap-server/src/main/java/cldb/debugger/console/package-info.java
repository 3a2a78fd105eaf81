/**
 * The commands that start with a colon, the same in an editor's console and in the terminal. Of the
 * debugger, it may use only the public face.
 */
@NullMarked
package cldb.debugger.console;

import org.jspecify.annotations.NullMarked;
