/**
 * What a build makes of a host's sources: executables, binaries and the signatures of kernels, from
 * cldb's compiler or a real device's. It knows no object and no call.
 */
@NullMarked
package cldb.platform.programs;

import org.jspecify.annotations.NullMarked;
