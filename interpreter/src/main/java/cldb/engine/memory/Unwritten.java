package cldb.engine.memory;

import java.util.function.Supplier;

/**
 * The bytes of a root buffer in which a launch finds no values.
 *
 * @param owner names the buffer and where it was made; finding that out may be slow
 */
public record Unwritten(ByteRanges bytes, Supplier<String> owner) {}
