/**
 * The built-in functions of OpenCL C.
 *
 * <p>Each family is a table of rows: names, a signature over generic types, and an expansion that
 * emits bytecode for scalars. A row is expanded into overloads only when a program uses its name.
 * What bytecode cannot express calls a static method in {@code math}, {@code image}, {@code lanes}
 * or {@code print}, which all tiers share.
 *
 * <p>Uses the front end's types, the bytecode, the schedule, memory and faults.
 */
@NullMarked
package cldb.engine.builtins;

import org.jspecify.annotations.NullMarked;
