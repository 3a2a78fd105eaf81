/**
 * The debugger as its faces see it: the DAP server and the terminal. Start at {@link
 * cldb.debugger.Debugger}. The packages below implement these types, and none knows a protocol. All
 * may use the front end, the engine and the platform.
 */
@NullMarked
package cldb.debugger;

import org.jspecify.annotations.NullMarked;
