/** How the checker learns of the built-in functions, which the engine defines. Uses the types. */
@NullMarked
package cldb.frontend.builtin;

import org.jspecify.annotations.NullMarked;
