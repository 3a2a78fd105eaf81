/**
 * The scalar arithmetic behind the built-in functions, as static methods that both tiers call.
 *
 * <p>Results never depend on how the JVM runs a method: the code keeps to IEEE 754 arithmetic and
 * {@link java.lang.StrictMath}. It uses nothing else in cldb.
 */
@NullMarked
package cldb.engine.builtins.math;

import org.jspecify.annotations.NullMarked;
