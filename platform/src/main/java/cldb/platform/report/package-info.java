/**
 * Tells the user what went wrong: faults and API problems as text and as SARIF, and cldb's own
 * internal errors. Uses the engine's faults, the front end's diagnostics, the trace's problems and
 * {@code files}.
 */
@NullMarked
package cldb.platform.report;

import org.jspecify.annotations.NullMarked;
