/**
 * Carries Debug Adapter Protocol messages with LSP4J, and routes each request to its handler. May
 * use the debugger's public face, and the platform's log of internal errors.
 *
 * <p>One thread reads. One worker runs the handlers in order, so they need no locks. An event that
 * must follow a response goes through the worker too. Output is written by the thread that makes
 * it, so a slow editor slows the target down and nothing piles up.
 */
@NullMarked
package cldb.dap.protocol;

import org.jspecify.annotations.NullMarked;
