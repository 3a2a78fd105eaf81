/**
 * Rewrites a kernel so that it rounds as another device might, within what OpenCL allows. Uses
 * {@code bytecode} and the typed tree.
 */
@NullMarked
package cldb.engine.rounding;

import org.jspecify.annotations.NullMarked;
