/**
 * The vocabulary of the OpenCL API: its error codes, flags and formats, and how values lie in a
 * host's memory and read in a message. It knows no object and no call.
 */
@NullMarked
package cldb.platform.spec;

import org.jspecify.annotations.NullMarked;
