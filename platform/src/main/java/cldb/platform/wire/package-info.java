/**
 * The connection to the driver inside a host: frames, and the host's memory as seen through them.
 * It knows nothing of OpenCL and uses only the system and the stacks that come with calls.
 */
@NullMarked
package cldb.platform.wire;

import org.jspecify.annotations.NullMarked;
