/**
 * The checks that run on request: data races, uninitialized values, NaNs, signed overflow and
 * portability.
 *
 * <p>Each rewrites bytecode into bytecode that calls its operations, so all tiers run them alike.
 * What they remember is in shadow registers and journaled buffers, so going back in time restores
 * it. May use {@code bytecode}, {@code memory}, {@code fault}, the image operations and the front
 * end.
 */
@NullMarked
package cldb.engine.checks;

import org.jspecify.annotations.NullMarked;
