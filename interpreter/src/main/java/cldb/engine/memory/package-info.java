/** Buffers, images, pointers and ranges: the data that a launch works on. May use {@code fault}. */
@NullMarked
package cldb.engine.memory;

import org.jspecify.annotations.NullMarked;
