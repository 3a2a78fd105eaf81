package cldb.cli.terminal;

import cldb.platform.system.OperatingSystem;
import java.io.IOError;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.keymap.KeyMap;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * A terminal with line editing, history and completion.
 *
 * <p>Ctrl-C is read as a key throughout. As a signal it would reach the host too, which shares the
 * terminal, and end it. A signal that comes even so pauses too.
 */
final class JlineKeyboard implements Keyboard {
  private static final int CTRL_C = 3;

  /** JLine would log a stack trace after each command if the history cannot be saved. */
  private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

  private final Terminal terminal;
  private final AtomicBoolean signalled = new AtomicBoolean();
  private final Attributes original;
  private final LineReader reader;
  private Function<String, List<String>> completer = _ -> List.of();

  JlineKeyboard() throws IOException {
    JLINE_LOG.setLevel(Level.OFF);
    terminal = open();
    terminal.handle(Terminal.Signal.INT, _ -> signalled.set(true));
    original = terminal.enterRawMode();
    Attributes raw = terminal.getAttributes();
    raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
    terminal.setAttributes(raw);
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new Names())
            .completer(
                (_, line, candidates) ->
                    completer.apply(before(line)).forEach(name -> candidates.add(candidate(name))))
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .variable(LineReader.HISTORY_FILE, historyFile())
            .build();
    Widget abandonLine =
        () -> {
          throw new UserInterruptException("");
        };
    reader.getKeyMaps().values().forEach(keys -> keys.bind(abandonLine, KeyMap.ctrl('C')));
  }

  @Override
  public Optional<String> readLine(Function<String, List<String>> names) {
    completer = names;
    while (true) {
      try {
        return Optional.of(reader.readLine(TerminalDebugger.PROMPT));
      } catch (UserInterruptException _) {
        show("Type quit, or press Ctrl-D, to leave.\n");
      } catch (EndOfFileException | IOError _) {
        return Optional.empty();
      }
    }
  }

  @Override
  public boolean takeInterrupt() {
    try {
      boolean pressed = signalled.getAndSet(false);
      for (int key; (key = terminal.reader().read(1)) >= 0; ) {
        if (key == CTRL_C) {
          pressed = true;
        } else {
          reader.runMacro(Character.toString(key));
        }
      }
      return pressed;
    } catch (IOException _) {
      // The terminal is gone, so stop, and let the next prompt end the session.
      return true;
    }
  }

  @Override
  public boolean isInteractive() {
    return true;
  }

  @Override
  public void show(String text) {
    if (reader.isReading()) {
      reader.printAbove(text);
    } else {
      terminal.writer().print(text);
      terminal.flush();
    }
  }

  @Override
  public void close() {
    try (terminal) {
      terminal.setAttributes(original);
    } catch (IOException | IOError _) {
      // A terminal that is gone needs no restoring.
    }
  }

  /** With TERM=dumb JLine's builder would leave the terminal's modes alone, and Ctrl-C a signal. */
  private static Terminal open() throws IOException {
    String type = Objects.requireNonNullElse(System.getenv("TERM"), Terminal.TYPE_DUMB);
    if (OperatingSystem.IS_WINDOWS || !type.startsWith(Terminal.TYPE_DUMB)) {
      return TerminalBuilder.builder().system(true).provider("ffm").dumb(true).build();
    }
    Charset text = Objects.requireNonNull(System.console()).charset();
    return TerminalProvider.load("ffm")
        .sysTerminal(
            "cldb",
            type,
            false,
            text,
            text,
            text,
            true,
            Terminal.SignalHandler.SIG_DFL,
            false,
            SystemStream.Output);
  }

  private static String before(ParsedLine line) {
    return line.line().substring(0, line.cursor());
  }

  private static Candidate candidate(String name) {
    return new Candidate(name, name, null, null, null, null, false);
  }

  private static Path historyFile() {
    return OperatingSystem.CURRENT.folders().state().resolve("history");
  }

  /** Splits a line into names, and takes no quote or backslash for the shell's. */
  private static final class Names extends DefaultParser {
    Names() {
      setQuoteChars(new char[0]);
      setEscapeChars(new char[0]);
    }

    @Override
    public boolean isDelimiterChar(CharSequence line, int at) {
      char c = line.charAt(at);
      boolean inCommand = line.subSequence(0, at).toString().matches("[:\\w-]*");
      return !(Character.isJavaIdentifierPart(c) || (inCommand && (c == '-' || c == ':')));
    }
  }
}
