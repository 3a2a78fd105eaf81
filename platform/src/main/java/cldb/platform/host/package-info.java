/**
 * Starts a host program, or waits for one, and serves its processes through the driver. It uses the
 * wire, the API and the trace.
 */
@NullMarked
package cldb.platform.host;

import org.jspecify.annotations.NullMarked;
