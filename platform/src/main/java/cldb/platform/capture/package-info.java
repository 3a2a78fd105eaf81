/**
 * Saves a launch as a folder that replays anywhere with no host: an ordinary launch file, the
 * program's sources and the input buffers. Uses {@code launchfile}, {@code files}, {@code objects}
 * and the engine.
 */
@NullMarked
package cldb.platform.capture;

import org.jspecify.annotations.NullMarked;
