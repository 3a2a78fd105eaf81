/**
 * Which bytes of its buffers a launch touches, found before it runs by trying some of its
 * work-groups. May use {@code lockstep} and all that it uses.
 */
@NullMarked
package cldb.engine.touch;

import org.jspecify.annotations.NullMarked;
