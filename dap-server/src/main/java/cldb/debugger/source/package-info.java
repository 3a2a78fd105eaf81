/**
 * Maps the text that a host built to the files that the user sees, by content. May use the
 * debugger's public face and the front end.
 */
@NullMarked
package cldb.debugger.source;

import org.jspecify.annotations.NullMarked;
