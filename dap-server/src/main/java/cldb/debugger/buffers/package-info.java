/**
 * Whole buffers at a stop or after the run: finding them by name, summing them up, searching them
 * and listing their changes. May use the types of {@code cldb.debugger}, and none of its other
 * packages.
 */
@NullMarked
package cldb.debugger.buffers;

import org.jspecify.annotations.NullMarked;
