/**
 * Starts a host program, or waits for one, and serves its processes through the driver. It uses the
 * API and all that it uses.
 */
@NullMarked
package cldb.platform.host;

import org.jspecify.annotations.NullMarked;
