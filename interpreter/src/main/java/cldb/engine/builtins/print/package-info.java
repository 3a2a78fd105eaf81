/** What {@code printf} does at run time. Uses the bytecode's work-item context and memory. */
@NullMarked
package cldb.engine.builtins.print;

import org.jspecify.annotations.NullMarked;
