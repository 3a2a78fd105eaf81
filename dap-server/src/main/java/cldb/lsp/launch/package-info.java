/** Errors and completion in launch files. Uses the text and project packages. */
@NullMarked
package cldb.lsp.launch;

import org.jspecify.annotations.NullMarked;
