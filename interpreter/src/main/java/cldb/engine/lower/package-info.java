/**
 * Turns the typed tree into bytecode, in one pass over each function and only when it is needed.
 *
 * <p>A value is the list of its components; a struct or array is its {@code Address}. Reading a
 * variable yields the variable's own registers, so code that holds a value while something may be
 * assigned takes a copy first. May use {@code builtins}, {@code bytecode}, {@code memory}, {@code
 * fault}, {@code schedule} and the front end.
 */
@NullMarked
package cldb.engine.lower;

import org.jspecify.annotations.NullMarked;
