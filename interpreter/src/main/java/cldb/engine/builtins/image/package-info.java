/**
 * Image formats, samplers, and what the image functions do at run time. Uses the bytecode's
 * work-item context, memory, faults and {@code math}.
 */
@NullMarked
package cldb.engine.builtins.image;

import org.jspecify.annotations.NullMarked;
