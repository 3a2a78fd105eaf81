/**
 * The language server: the protocol's life cycle, its one working thread, and the publishing of
 * diagnostics. Uses the packages below it, and nothing of the debugger.
 */
@NullMarked
package cldb.lsp;

import org.jspecify.annotations.NullMarked;
