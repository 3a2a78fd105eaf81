package cldb.cli.terminal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where commands come from. */
interface Keyboard extends AutoCloseable {
  /**
   * Prompts for a command, and returns nothing at the end of the input.
   *
   * @param completer gives the names that can finish the last word of a line
   */
  Optional<String> readLine(Function<String, List<String>> completer);

  /** Tells whether the user has pressed Ctrl-C since the last call. It does not wait. */
  boolean takeInterrupt();

  /** Tells whether a person is typing, for whom an empty line repeats a command. */
  boolean isInteractive();

  /** Shows text, also while the prompt is waiting. Any thread may call it. */
  void show(String text);

  @Override
  void close();
}
