/**
 * Who made a call: a host's stack as the driver takes it, and its functions, files and lines once
 * someone looks. It uses only the system.
 */
@NullMarked
package cldb.platform.stack;

import org.jspecify.annotations.NullMarked;
