/**
 * The OpenCL 3.0 entry points: one table of calls, and the checks that give each its error codes.
 * It uses {@code objects}, {@code capabilities}, {@code report} and all that they use.
 */
@NullMarked
package cldb.platform.api;

import org.jspecify.annotations.NullMarked;
