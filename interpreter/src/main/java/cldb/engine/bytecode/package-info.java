/**
 * The typed register bytecode that all tiers run, with its debug tables.
 *
 * <p>A register holds one component, of one {@link cldb.engine.bytecode.Kind}, and may be assigned
 * many times; it must be assigned on every path before it is read. Values are held like this:
 *
 * <ul>
 *   <li>bool, char and short: I32, already sign- or zero-extended. uint: the same bits in I32.
 *   <li>half: F32, already rounded to half. In memory it is a U16 cell.
 *   <li>pointers and images (see {@link cldb.engine.memory.Pointers}), samplers and events: I64.
 *   <li>vectors: one register for each component, so three for a 3-vector.
 *   <li>structs, unions and arrays: always in memory. As an argument or a result they are one I64
 *       that points at the bytes, which the receiver copies. A kernel's arguments follow this too.
 * </ul>
 *
 * <p>OpenCL C has no recursion, so each private and local variable in memory has one static number
 * and a constant pointer. May use {@code memory}, {@code fault}, {@code schedule} and the front
 * end.
 */
@NullMarked
package cldb.engine.bytecode;

import org.jspecify.annotations.NullMarked;
