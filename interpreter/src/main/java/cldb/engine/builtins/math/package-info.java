/**
 * The scalar arithmetic behind the built-in functions, as static methods that interpreted and
 * compiled code call.
 *
 * <p>Results never depend on how the JVM runs a method: the code keeps to IEEE 754 arithmetic and
 * {@link java.lang.StrictMath}, and {@link cldb.engine.builtins.math.Nans} settles the bits of a
 * NaN. It uses nothing else in cldb.
 */
@NullMarked
package cldb.engine.builtins.math;

import org.jspecify.annotations.NullMarked;
