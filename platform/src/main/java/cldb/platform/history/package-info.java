/**
 * The past of a run. {@link cldb.platform.history.RunHistory} listens to the log, and keeps what
 * the host sent and sparse snapshots. Launches repeat exactly, so {@link
 * cldb.platform.history.Past} reaches any command by restoring a snapshot and running forward. Uses
 * {@code log}, {@code executor} and the engine.
 */
@NullMarked
package cldb.platform.history;

import org.jspecify.annotations.NullMarked;
