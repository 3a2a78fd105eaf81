/**
 * The JVM tier: turns a kernel's bytecode into JVM classes that run whole work-groups. Start at
 * {@code KernelCompilation}.
 *
 * <p>{@code Translator} inlines and folds a function into a {@code graph} of simpler operations, in
 * which each access has its bounds test spelt out. {@code BarrierRegions} cuts the kernel at its
 * barriers, and {@code RowLoop} wraps each piece in a loop over work-items. {@code emit} makes
 * classes of the result, and {@code runtime} runs them.
 *
 * <p>For a kernel that keeps running, {@code Vectorizer} also has {@code vector} and {@code x86}
 * make machine code of the regions.
 *
 * <p>May use all those, {@code exec} and all that it uses.
 */
@NullMarked
package cldb.engine.jit;

import org.jspecify.annotations.NullMarked;
