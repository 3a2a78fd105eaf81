package cldb.platform.stack;

import java.util.List;

/** Names the addresses of one executable or library. For one thread at a time. */
interface Symbolizer extends AutoCloseable {
  /** A function; the file is empty and the line 0 where there is no debug info. */
  record Symbol(String function, String file, int line) {}

  /** The function at an address of the file, then those it is inlined into. Empty if unknown. */
  List<Symbol> at(long address);

  @Override
  default void close() {}
}
