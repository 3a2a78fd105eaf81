package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.cli.terminal.TerminalDebugger;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.Target;
import cldb.debugger.WorkItems;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.capture.Captures;
import cldb.platform.files.FileErrors;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.recording.Recorder;
import cldb.platform.recording.Recording;
import cldb.platform.report.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code cldb debug}: the terminal debugger. */
final class DebugCommand implements Subcommand {
  private final List<String> words = new ArrayList<>();
  private final List<String> firstCommands = new ArrayList<>();
  private @Nullable Path commandFile;
  private @Nullable String workItem;
  private @Nullable String listen;
  private final RunOptions options = new RunOptions();
  private final RecordOptions recordOptions = new RecordOptions();
  private boolean namesHost;

  @Override
  public void declare(Syntax syntax) {
    syntax.synopsis(
        "cldb debug [OPTIONS] LAUNCH|RECORDING",
        "       cldb debug [OPTIONS] -- HOST [ARGS...]",
        "       cldb debug [OPTIONS] --listen NAME");
    syntax.words(
        "LAUNCH", 0, words, "A launch file, a .sim file or a recording; after --, a host.");
    syntax.texts(
        "-ex --execute", "COMMAND", firstCommands, "Carry out a command first. May be repeated.");
    syntax.value(
        "-x --commands",
        "FILE",
        Path.class,
        it -> commandFile = it,
        "Carry out the commands in a file, before those of -ex.");
    syntax.value(
        "--work-item",
        "X[,Y[,Z]]",
        String.class,
        it -> workItem = it,
        "Let breakpoints stop on this work-item only.");
    syntax.value(
        "--listen",
        "NAME",
        String.class,
        it -> listen = it,
        "On 'run', wait for a host that 'cldb exec --attach NAME' starts.");
    options.declare(syntax);
    recordOptions.declare(syntax);
    syntax.onParsed(parsed -> namesHost = parsed.originalArgs().contains("--"));
  }

  @Override
  public Integer call() throws Exception {
    Reporter reporter = options.newCollector();
    Target target = target();
    options
        .outputs()
        .spare(
            Stream.concat(words.stream(), Stream.ofNullable(commandFile).map(Path::toString))
                .toList());
    return options.reporting(reporter, () -> debug(target, reporter));
  }

  private int debug(Target target, Reporter reporter) throws IOException {
    Optional<Path> loneSource = Optional.empty();
    if (target instanceof Target.KernelFile(Path file)) {
      LaunchConfig config = LaunchFile.read(file);
      loneSource = config.sources("").getFirst().source().path();
      if (!options.outputs().isEmpty()) {
        options.outputs().spare(config, config.compile().inputs());
      }
    }
    if (target instanceof Target.Recorded(Path folder)) {
      Recording.open(folder); // so that a damaged one ends the command, as a bad launch file does
    }
    Optional<Recorder.Request> record = recordOptions.request();
    if (record.isPresent()
        && (target instanceof Target.KernelFile || target instanceof Target.Recorded)) {
      throw CommandFailure.usage("--record saves the run of a host program");
    }
    ProfileChoice profile = options.profileForDebugger();
    WorkItemId chosen = chosenWorkItem();
    Optional<Captures> captures = options.newCaptures();
    var setup =
        new TerminalDebugger.Setup(
            target,
            stopOnEntry ->
                new DebugSettings(
                    stopOnEntry,
                    chosen,
                    options.device().orElse(null),
                    false,
                    options.settings().tier(),
                    options.trace(),
                    captures.orElse(null),
                    reporter,
                    record.orElse(null),
                    profile),
            options.checked(),
            options.unchecked(),
            options::suppressions,
            options.outputs()::spareInput,
            loneSource);
    TerminalDebugger.run(setup, allFirstCommands());
    return captures.map(Captures::finish).orElse(true) ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
  }

  private List<String> allFirstCommands() {
    try {
      String text = commandFile == null ? "" : new String(Files.readAllBytes(commandFile), UTF_8);
      return Stream.concat(text.lines(), firstCommands.stream()).toList();
    } catch (IOException e) {
      throw CommandFailure.usage("cannot read " + commandFile + ": " + FileErrors.reason(e));
    }
  }

  private Target target() {
    boolean hasHost = namesHost;
    if (listen != null && words.isEmpty()) {
      return new Target.Attach(listen);
    }
    if (listen == null && hasHost && !words.isEmpty()) {
      return new Target.Host(words, Path.of("").toAbsolutePath(), Map.of(), null, null);
    }
    if (listen == null && words.size() == 1) {
      Path path = Path.of(words.getFirst());
      return Files.isDirectory(path) ? new Target.Recorded(path) : new Target.KernelFile(path);
    }
    throw CommandFailure.usage(
        "name one launch file or recording, or a host program after --\nSee 'cldb debug --help'.");
  }

  private @Nullable WorkItemId chosenWorkItem() {
    try {
      return workItem == null ? null : WorkItems.parse(workItem);
    } catch (DebugException e) {
      throw CommandFailure.usage("--work-item: " + e.getMessage());
    }
  }
}
