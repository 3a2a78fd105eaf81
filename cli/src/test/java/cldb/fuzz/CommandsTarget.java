package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.cli.terminal.TerminalDebugger;
import cldb.debugger.Target.KernelFile;
import cldb.engine.Settings.Tier;
import cldb.platform.report.AllChecks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Any lines at the terminal's prompt, the console's colon commands among them, get an answer. */
final class CommandsTarget implements FuzzTarget {
  /** What might write a file, or read one outside the run's folder. */
  private static final Pattern REACHES_OUT = Pattern.compile(":capture|:save|\uFEFF|/\\w\\w|/\\W");

  private final Path launchFile;
  private final int line;

  CommandsTarget(Path folder) throws IOException {
    line = StoppedKernel.writeSource(folder);
    launchFile = Files.writeString(folder.resolve("values.json"), StoppedKernel.LAUNCH);
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.sessions("commands.txt");
  }

  @Override
  public List<String> words() throws IOException {
    var words = new ArrayList<>(Examples.lines("numbers.txt"));
    words.addAll(Examples.matches("dap-server/src/main", "Console.java", "\"(:[\\w-]+)\""));
    words.addAll(Examples.matches("cli/src/main", "*Verbs.java", "Verb.of\\(\\s*\"([\\w-]+)"));
    words.addAll(Examples.matches("dap-server/src/test", "values.cl", "(\\w+)"));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    if (REACHES_OUT.matcher(text).find()) {
      return false;
    }
    var commands = new ArrayList<>(List.of("break " + line, "run"));
    commands.addAll(text.lines().toList());
    var setup =
        new TerminalDebugger.Setup(
            new KernelFile(launchFile),
            stopOnEntry -> StoppedKernel.settings(stopOnEntry, Tier.AUTO),
            AllChecks.defaults(),
            Set.of(),
            List::of,
            _ -> Optional.empty(),
            Optional.of(launchFile.resolveSibling("values.cl")));
    InputStream keyboard = System.in;
    PrintStream screen = System.out;
    var transcript = new ByteArrayOutputStream();
    try {
      System.setIn(InputStream.nullInputStream());
      System.setOut(new PrintStream(transcript, false, UTF_8));
      TerminalDebugger.run(setup, commands);
    } finally {
      System.setIn(keyboard);
      System.setOut(screen);
    }
    return !transcript.toString(UTF_8).contains("error: ");
  }
}
