/**
 * The run from which the launcher makes its start-up cache, with a host and an editor of its own.
 */
@NullMarked
package cldb.cli.training;

import org.jspecify.annotations.NullMarked;
