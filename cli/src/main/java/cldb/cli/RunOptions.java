package cldb.cli;

import cldb.engine.Settings;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.frontend.profile.ProfileChoice;
import cldb.frontend.source.Spelling;
import cldb.platform.capture.Captures;
import cldb.platform.launchfile.SuppressionFile;
import cldb.platform.recording.RecordingException;
import cldb.platform.report.AllChecks;
import cldb.platform.report.Reporter;
import cldb.platform.report.Suppression;
import cldb.platform.report.Suppressions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code run}, {@code exec} and {@code debug} share. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class RunOptions {
  private static final String ALL_CHECKS = "all";

  @Option(
      names = "--device",
      paramLabel = "D",
      description = "Use a real device: an index, gpu, cpu, or part of a name in 'cldb devices'.")
  private @Nullable String device;

  @Option(
      names = "--check",
      split = ",",
      paramLabel = "KIND",
      completionCandidates = CheckNames.class,
      description = "Turn on more checks: ${COMPLETION-CANDIDATES}.")
  private List<String> checks = new ArrayList<>();

  @Option(
      names = "--no-check",
      split = ",",
      paramLabel = "KIND",
      completionCandidates = CheckNames.class,
      description = "Turn off checks.")
  private List<String> uncheckedKinds = new ArrayList<>();

  @Option(
      names = "--suppressions",
      paramLabel = "FILE",
      description = "Say nothing of the errors that the rules in this file match.")
  private @Nullable Path suppressions;

  @Option(
      names = "--error-exitcode",
      paramLabel = "N",
      description = "Exit with N if a check reported an error.")
  private @Nullable Integer errorExitCode;

  @Option(names = "--sarif", paramLabel = "FILE", description = "Write the errors as SARIF too.")
  private @Nullable Path sarif;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write the host's API calls as JSON Lines.")
  private @Nullable Path trace;

  @Option(
      names = "--capture",
      paramLabel = "DIR",
      description = "Save launches as DIR/<n>-<kernel>/launch.json, to replay with no host.")
  private @Nullable Path capture;

  @Option(
      names = "--capture-kernel",
      split = ",",
      paramLabel = "NAME",
      description = "Capture these kernels only.")
  private Set<String> captureKernels = new HashSet<>();

  @Option(
      names = "--capture-launch",
      split = ",",
      paramLabel = "N",
      description = "Capture the launches with these numbers, which count from 1 as in reports.")
  private Set<Long> captureLaunches = new HashSet<>();

  @Option(
      names = "--capture-limit",
      paramLabel = "N",
      description = "Capture each kernel's first N launches (default: ${DEFAULT-VALUE}).")
  private int captureLimit = Captures.DEFAULT_LIMIT;

  @Option(
      names = "--tier",
      paramLabel = "TIER",
      description = "What runs kernels on the engine: auto (default), interpreter, jvm or vector.")
  private Settings.Tier tier = Settings.Tier.AUTO;

  @Mixin private ProfileOptions profileOptions = new ProfileOptions();

  private @Nullable RunOutputs outputs;

  /** The words that {@code --check} takes. */
  static final class CheckNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.concat(AllChecks.ids().stream(), Stream.of(ALL_CHECKS)).iterator();
    }
  }

  Optional<String> device() {
    return Optional.ofNullable(device);
  }

  ProfileChoice profile() {
    ProfileChoice choice = profileForDebugger();
    profileOptions.noteLeftOut();
    return choice;
  }

  /** The debugger says itself what a profile leaves out. */
  ProfileChoice profileForDebugger() {
    if (device != null && profileOptions.namesProfile()) {
      throw CommandFailure.usage(
          "give --like or --device: beside a device, the engine plays that one");
    }
    if (device != null && profileOptions.choice().isGiven()) {
      throw CommandFailure.usage(
          "--sub-group-size and --chaos are for the engine alone, so they take no --device");
    }
    return profileOptions.choice();
  }

  @Nullable Path trace() {
    return trace;
  }

  Settings settings() {
    return new Settings(AllChecks.ofKernels(checked()), tier)
        .without(AllChecks.ofKernels(namedOff()));
  }

  /** The checks that are on, as a fresh set. */
  Set<Check> checked() {
    Set<Check> kinds = uncheckedKinds.contains(ALL_CHECKS) ? new HashSet<>() : AllChecks.defaults();
    kinds.addAll(kindsOf(checks));
    kinds.removeAll(namedOff());
    return kinds;
  }

  /** Tells whether {@code --check} asks for something that only the engine can see. */
  boolean needsEngine() {
    return !AllChecks.ofKernels(kindsOf(checks)).isEmpty();
  }

  /** The checks that {@code --no-check} has turned off. */
  Set<Check> unchecked() {
    Set<Check> kinds = AllChecks.defaults();
    kinds.addAll(namedOff());
    kinds.removeAll(checked());
    return kinds;
  }

  private Set<Check> namedOff() {
    return kindsOf(uncheckedKinds.stream().filter(id -> !id.equals(ALL_CHECKS)).toList());
  }

  List<Suppression> suppressions() {
    return suppressions == null ? List.of() : SuppressionFile.read(suppressions);
  }

  Reporter newReporter() {
    Set<Check> reported = checked();
    reported.addAll(settings().findingKinds());
    Reporter reporter = newReporter(reported, System.err::print);
    reporter.adviseOn(settings().spots());
    return reporter;
  }

  /** For the debugger, which shows faults itself, and lets the user change what is checked. */
  Reporter newCollector() {
    return newReporter(Set.copyOf(AllChecks.LIST), _ -> {});
  }

  private Reporter newReporter(Set<Check> kinds, Consumer<String> out) {
    if (errorExitCode != null && (errorExitCode < 0 || errorExitCode > 255)) {
      throw CommandFailure.usage("--error-exitcode must be from 0 to 255");
    }
    return new Reporter(kinds, new Suppressions(suppressions()), out);
  }

  Optional<Captures> newCaptures() {
    if (capture == null && !(captureKernels.isEmpty() && captureLaunches.isEmpty())) {
      throw CommandFailure.usage("--capture-kernel and --capture-launch need --capture DIR");
    }
    if (captureLimit < 1 || captureLaunches.stream().anyMatch(number -> number < 1)) {
      throw CommandFailure.usage("--capture-limit and --capture-launch count from 1");
    }
    var choice = new Captures.Choice(captureKernels, captureLaunches, captureLimit);
    return Optional.ofNullable(capture).map(to -> new Captures(to, choice, System.err::print));
  }

  /** The files that the options ask for. */
  RunOutputs outputs() {
    if (outputs == null) {
      RunOutputs made = new RunOutputs(sarif, trace, capture);
      Optional.ofNullable(suppressions).ifPresent(file -> made.reads(file, "--suppressions"));
      profileOptions.file().ifPresent(file -> made.reads(file, "--like"));
      outputs = made;
    }
    return outputs;
  }

  /** Does a command's work, and ends the reports even if it fails. Returns the exit code. */
  int reporting(Reporter reporter, Callable<Integer> work) throws Exception {
    int exitCode;
    try {
      exitCode = work.call();
    } catch (Exception | VirtualMachineError e) {
      outputs()
          .finish(
              reporter, Optional.of(Objects.requireNonNullElse(e.getMessage(), "internal error")));
      if (e instanceof RecordingException) {
        throw CommandFailure.usage(String.valueOf(e.getMessage()));
      }
      throw e;
    }
    if (!outputs().finish(reporter, Optional.empty())) {
      return ExitCode.USAGE;
    }
    return errorExitCode != null && reporter.foundErrors() ? errorExitCode : exitCode;
  }

  private static Set<Check> kindsOf(List<String> ids) {
    Set<Check> kinds = new HashSet<>();
    for (String id : ids) {
      if (id.equals(ALL_CHECKS)) {
        // Writes of the same value are harmless so often that they must be asked for by name.
        AllChecks.LIST.stream()
            .filter(it -> !it.equals(CheckKind.SAME_VALUE_RACE))
            .forEach(kinds::add);
      } else {
        kinds.add(AllChecks.byId(id).orElseThrow(() -> unknownCheck(id)));
      }
    }
    return kinds;
  }

  private static CommandFailure unknownCheck(String id) {
    String hint = Spelling.suggestion(id, new CheckNames());
    return CommandFailure.usage(
        "unknown check '"
            + id
            + "'"
            + (hint.isEmpty() ? "; there are " + String.join(", ", new CheckNames()) : hint));
  }
}
