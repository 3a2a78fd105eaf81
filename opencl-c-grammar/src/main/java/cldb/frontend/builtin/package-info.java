/**
 * How the checker learns of the built-in functions and the assembly that the engine defines. Uses
 * the source, types and profile packages.
 */
@NullMarked
package cldb.frontend.builtin;

import org.jspecify.annotations.NullMarked;
