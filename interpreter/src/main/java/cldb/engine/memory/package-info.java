/**
 * Buffers, images, pointers and ranges: the data that a launch works on. May use {@code fault},
 * {@code schedule} and the front end's types.
 */
@NullMarked
package cldb.engine.memory;

import org.jspecify.annotations.NullMarked;
