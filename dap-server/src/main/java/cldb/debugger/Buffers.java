package cldb.debugger;

import java.util.List;
import java.util.Optional;

/** The buffers and images of the latest run, also between its launches and after its end. */
public interface Buffers {
  /**
   * The memory with an id such as {@code buffer#3}, or the latest that was passed for a parameter,
   * which may be named as {@code kernel.parameter}. It must not be changed.
   */
  Optional<BufferContents> find(String name);

  /** A name for each that can be found. */
  List<String> names();

  /** Each of them, oldest first. */
  List<RunBuffer> all();
}
