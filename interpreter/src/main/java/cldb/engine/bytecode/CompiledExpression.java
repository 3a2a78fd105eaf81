package cldb.engine.bytecode;

import cldb.frontend.types.Type;
import java.util.List;

/**
 * A debugger's expression, lowered for the frames of one function. Variables in memory need no
 * capture, because their pointers are constants.
 *
 * @param code takes one parameter for each captured register, and returns the components of the
 *     value (none for void; a pointer for a struct or array). When the expression assigns to a
 *     captured variable it assigns to the parameter, and the engine copies that back.
 * @param captured the frame's registers that the expression uses
 */
public record CompiledExpression(Function code, List<Register> captured, Type type) {}
