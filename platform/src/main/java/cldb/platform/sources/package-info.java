/**
 * Finds the user's files in the text that a host built, by content, and names the text that no file
 * holds. Reports and the debugger both ask here. Uses the front end, {@code strings}, and {@code
 * launchfile} to write a profile.
 */
@NullMarked
package cldb.platform.sources;

import org.jspecify.annotations.NullMarked;
