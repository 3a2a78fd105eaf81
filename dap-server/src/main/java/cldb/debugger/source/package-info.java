/**
 * Shows the text that a host built as the user's files, or as embedded text. May use the debugger's
 * public face, the platform's {@code sources} and the front end.
 */
@NullMarked
package cldb.debugger.source;

import org.jspecify.annotations.NullMarked;
