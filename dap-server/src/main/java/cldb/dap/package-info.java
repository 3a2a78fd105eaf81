/**
 * The Debug Adapter Protocol as a thin face of the debugger: one small class for each group of
 * requests. May use the debugger, {@code cldb.dap.protocol} and {@code cldb.dap.views}.
 */
@NullMarked
package cldb.dap;

import org.jspecify.annotations.NullMarked;
