/**
 * A run on disk. A {@link cldb.platform.recording.Recorder} listens to the log and saves what the
 * host sent. A {@link cldb.platform.recording.Replay} takes the host's place, and feeds a log and a
 * runner as the host did. Uses {@code log}, {@code hazards}, {@code trace}'s problems, {@code
 * programs}, {@code sources}, {@code stack} and the engine. docs/recordings.md has the format.
 */
@NullMarked
package cldb.platform.recording;

import org.jspecify.annotations.NullMarked;
