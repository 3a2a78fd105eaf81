/**
 * The OpenCL 3.0 entry points: one table of calls, and the checks that give each its error codes.
 * It uses the objects, programs, capabilities, the wire and the trace.
 */
@NullMarked
package cldb.platform.api;

import org.jspecify.annotations.NullMarked;
