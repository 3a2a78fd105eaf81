package cldb.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Commands from a pipe or a file. Each is echoed, so that the output reads as a transcript. */
final class PipedKeyboard implements Keyboard {
  private final BufferedReader in;

  PipedKeyboard(InputStream in) {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
  }

  @Override
  public Optional<String> readLine(Function<String, List<String>> completer) {
    if (hasNoReader()) {
      return Optional.empty();
    }
    try {
      Optional<String> line = Optional.ofNullable(in.readLine());
      line.ifPresent(command -> show(TerminalDebugger.PROMPT + command + "\n"));
      return line;
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  @Override
  public boolean takeInterrupt() {
    return hasNoReader();
  }

  @Override
  public boolean isInteractive() {
    return false;
  }

  @Override
  public void show(String text) {
    System.out.print(text);
  }

  @Override
  public void close() {}

  /** Without this, a kernel that prints for ever would outlive 'cldb debug | head'. */
  private static boolean hasNoReader() {
    return System.out.checkError();
  }
}
