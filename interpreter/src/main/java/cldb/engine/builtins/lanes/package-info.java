/**
 * What the work-group and sub-group functions call at run time. May use {@code schedule}, {@code
 * bytecode} and all that it uses.
 */
@NullMarked
package cldb.engine.builtins.lanes;

import org.jspecify.annotations.NullMarked;
