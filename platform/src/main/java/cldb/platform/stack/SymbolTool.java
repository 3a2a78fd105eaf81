package cldb.platform.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a tool that reads debug info. Whoever has a compiler has one of them. */
final class SymbolTool implements Symbolizer {
  /** Commands that take a file's name and then answer as addr2line does, the best first. */
  static final List<List<String>> ALL =
      List.of(
          List.of("llvm-symbolizer", "--output-style=GNU", "-a", "-f", "-i", "-C", "--obj"),
          List.of("addr2line", "-a", "-f", "-i", "-C", "-e"),
          List.of("eu-addr2line", "-a", "-f", "-i", "-C", "-e"));

  private static final int PATIENCE_SECONDS = 30;
  private static final String UNKNOWN = "??";
  private static final Pattern LAST_ADDRESS = Pattern.compile("0x0+");
  private static final Pattern PLACE =
      Pattern.compile("(.+?):([1-9]\\d{0,8})(:\\d+)?( \\(discriminator \\d+\\))?");

  /** LLVM leaves these in Rust's names. */
  private static final Pattern RUST_HASH = Pattern.compile("::h\\p{XDigit}{16}.*");

  private static final Pattern RUST_ESCAPE = Pattern.compile("\\$(u\\p{XDigit}{2}|[A-Z]{1,2})\\$");
  private static final Map<String, String> RUST_ESCAPES =
      Map.of("LT", "<", "GT", ">", "LP", "(", "RP", ")", "RF", "&", "BP", "*", "C", ",");

  private final Process process;
  private final Writer questions;
  private final BufferedReader answers;

  private SymbolTool(Process process) {
    this.process = process;
    this.questions = process.outputWriter(UTF_8);
    this.answers = process.inputReader(UTF_8);
  }

  /** Starts the first of the tools that is installed. Without one, nothing is known. */
  static Symbolizer start(List<List<String>> tools, Path binary) {
    for (List<String> tool : tools) {
      var builder = new ProcessBuilder(new ArrayList<>(tool));
      builder.command().add(binary.toString());
      builder.environment().remove("DEBUGINFOD_URLS"); // or a report would wait for downloads
      try {
        return new SymbolTool(builder.redirectError(ProcessBuilder.Redirect.DISCARD).start());
      } catch (IOException _) {
        // Not installed.
      }
    }
    return _ -> List.of();
  }

  @Override
  public List<Symbol> at(long address) {
    var answered = new CompletableFuture<Boolean>();
    var _ = answered.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).exceptionally(_ -> giveUp());
    try {
      return address == 0 ? List.of() : ask(address);
    } catch (IOException _) {
      close();
      return List.of();
    } finally {
      answered.complete(true);
    }
  }

  /** An answer has no end mark, so address 0 is asked for after it. */
  private List<Symbol> ask(long address) throws IOException {
    questions.write("0x" + Long.toHexString(address) + "\n0x0\n");
    questions.flush();
    while (!nextLine().matches("0x0*" + Long.toHexString(address))) {
      // What is left of the answer for address 0.
    }
    List<Symbol> symbols = new ArrayList<>();
    for (String name = nextLine(); !LAST_ADDRESS.matcher(name).matches(); name = nextLine()) {
      Matcher place = PLACE.matcher(nextLine());
      if (place.matches() && !place.group(1).equals(UNKNOWN)) {
        symbols.add(new Symbol(tidy(name), place.group(1), Integer.parseInt(place.group(2))));
      } else if (!name.equals(UNKNOWN)) {
        symbols.add(new Symbol(tidy(name), "", 0));
      }
    }
    return symbols;
  }

  private String nextLine() throws IOException {
    String line = answers.readLine();
    if (line == null) {
      throw new EOFException();
    }
    return line;
  }

  private static String tidy(String name) {
    Matcher hash = RUST_HASH.matcher(name);
    if (!hash.find()) {
      return name.replaceFirst(" inlined at .*", "");
    }
    String path = name.substring(0, hash.start()).replace("..", "::").replace("_$", "$");
    return RUST_ESCAPE
        .matcher(path)
        .replaceAll(e -> Matcher.quoteReplacement(unescape(e.group(1))));
  }

  private static String unescape(String code) {
    return code.startsWith("u")
        ? Character.toString(Integer.parseInt(code.substring(1), 16))
        : RUST_ESCAPES.getOrDefault(code, code);
  }

  private boolean giveUp() {
    close();
    return false;
  }

  /**
   * {@code onExit} would need the common pool, whose threads may all wait for the caller's lock.
   */
  @Override
  public void close() {
    try {
      process.destroyForcibly().waitFor();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
