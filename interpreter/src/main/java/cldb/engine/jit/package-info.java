/**
 * The second tier: turns a kernel's bytecode into JVM classes that run whole work-groups.
 *
 * <p>{@code Translator} inlines and folds a function into a {@code Unit} of simpler operations, in
 * which each access has its bounds test spelt out. {@code Regions} cuts the kernel at its barriers
 * and wraps each piece in a loop over work-items. {@code Splitter} cuts what is too large for
 * HotSpot, and {@code MethodWriter} makes a class of each part. {@code CompiledGroup} runs them,
 * and takes every access that fails its quick test through the interpreter's own checks.
 *
 * <p>May use {@code exec} and all that it uses.
 */
@NullMarked
package cldb.engine.jit;

import org.jspecify.annotations.NullMarked;
