/**
 * A {@link cldb.fuzz.FuzzTarget} for each parser, and what lets Jazzer drive them. It may use the
 * public classes of every module.
 */
@NullMarked
package cldb.fuzz;

import org.jspecify.annotations.NullMarked;
