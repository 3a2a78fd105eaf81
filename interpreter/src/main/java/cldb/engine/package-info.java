/**
 * Programs, kernels and launches: what the platform hands to the engine. {@code run} runs a launch
 * to its end, and {@code replay} runs one under the debugger. May use {@code lower}, {@code
 * builtins}, {@code bytecode}, {@code memory} and {@code fault}.
 */
@NullMarked
package cldb.engine;

import org.jspecify.annotations.NullMarked;
