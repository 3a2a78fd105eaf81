/**
 * What the API debugger knows of a host: its calls, its problems and its objects, as plain data. It
 * knows neither the wire nor the objects themselves.
 */
@NullMarked
package cldb.platform.trace;

import org.jspecify.annotations.NullMarked;
