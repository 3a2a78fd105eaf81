/**
 * Writes a {@code VectorGraph} as x86-64 machine code with AVX2. Start at {@code RoutineWriter}.
 *
 * <p>It and the classes that it uses choose instructions on any number of virtual registers. {@code
 * Allocator} gives those their places, and {@code Assembler} makes the bytes. May use {@code
 * vector}, {@code runtime} and all that they use.
 */
@NullMarked
package cldb.engine.jit.x86;

import org.jspecify.annotations.NullMarked;
