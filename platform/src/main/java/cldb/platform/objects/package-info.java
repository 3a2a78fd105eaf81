/**
 * The objects behind OpenCL's handles, and the order in which commands run. It uses programs, the
 * vocabulary, the trace, the checks between commands, the engine, a real device and the host's
 * memory, and knows nothing of calls.
 */
@NullMarked
package cldb.platform.objects;

import org.jspecify.annotations.NullMarked;
