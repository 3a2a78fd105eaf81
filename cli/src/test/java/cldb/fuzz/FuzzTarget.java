package cldb.fuzz;

import java.io.IOException;
import java.util.List;

/** One parser, with what must hold of it for any input. */
interface FuzzTarget extends AutoCloseable {
  /** The inputs that fuzzing starts from. */
  List<byte[]> seeds() throws IOException;

  /** Words of the parser's language that the seeds may lack. Jazzer needs at least one. */
  List<String> words() throws IOException;

  /** Whether the parser takes the input, or gives its ordinary error. What it throws is a bug. */
  boolean accepts(byte[] input) throws IOException;

  @Override
  default void close() throws IOException {}
}
