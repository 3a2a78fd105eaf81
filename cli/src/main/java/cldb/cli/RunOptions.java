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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that {@code run}, {@code exec} and {@code debug} share. */
final class RunOptions {
  private static final String ALL_CHECKS = "all";

  private @Nullable String device;
  private final List<String> checks = new ArrayList<>();
  private final List<String> uncheckedKinds = new ArrayList<>();
  private @Nullable Path suppressions;
  private @Nullable Integer errorExitCode;
  private @Nullable Path sarif;
  private @Nullable Path trace;
  private @Nullable Path capture;
  private final Set<String> captureKernels = new HashSet<>();
  private final Set<Long> captureLaunches = new HashSet<>();
  private int captureLimit = Captures.DEFAULT_LIMIT;
  private Settings.Tier tier = Settings.Tier.AUTO;
  private final ProfileOptions profileOptions = new ProfileOptions();
  private @Nullable RunOutputs outputs;

  void declare(Syntax syntax) {
    syntax.value(
        "--device",
        "D",
        String.class,
        it -> device = it,
        "Use a real device: an index, gpu, cpu, or part of a name in 'cldb devices'.");
    syntax.values(
        "--check",
        "KIND",
        String.class,
        checks,
        checkNames(),
        "Turn on more checks: " + String.join(", ", checkNames()) + ".");
    syntax.values(
        "--no-check", "KIND", String.class, uncheckedKinds, checkNames(), "Turn off checks.");
    syntax.value(
        "--suppressions",
        "FILE",
        Path.class,
        it -> suppressions = it,
        "Say nothing of the errors that the rules in this file match.");
    syntax.value(
        "--error-exitcode",
        "N",
        Integer.class,
        it -> errorExitCode = it,
        "Exit with N if a check reported an error.");
    syntax.value("--sarif", "FILE", Path.class, it -> sarif = it, "Write the errors as SARIF too.");
    syntax.value(
        "--trace",
        "FILE",
        Path.class,
        it -> trace = it,
        "Write the host's API calls as JSON Lines.");
    syntax.value(
        "--capture",
        "DIR",
        Path.class,
        it -> capture = it,
        "Save launches as DIR/<n>-<kernel>/launch.json, to replay with no host.");
    syntax.values(
        "--capture-kernel",
        "NAME",
        String.class,
        captureKernels,
        List.of(),
        "Capture these kernels only.");
    syntax.values(
        "--capture-launch",
        "N",
        Long.class,
        captureLaunches,
        List.of(),
        "Capture the launches with these numbers, which count from 1 as in reports.");
    syntax.value(
        "--capture-limit",
        "N",
        Integer.class,
        it -> captureLimit = it,
        "Capture each kernel's first N launches (default: " + captureLimit + ").");
    syntax.value(
        "--tier",
        "TIER",
        Settings.Tier.class,
        it -> tier = it,
        "What runs kernels on the engine: auto (default), interpreter, jvm or vector.");
    profileOptions.declare(syntax);
  }

  /** The words that {@code --check} takes. */
  private static List<String> checkNames() {
    return Stream.concat(AllChecks.ids().stream(), Stream.of(ALL_CHECKS)).toList();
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
    String hint = Spelling.suggestion(id, checkNames());
    return CommandFailure.usage(
        "unknown check '"
            + id
            + "'"
            + (hint.isEmpty() ? "; there are " + String.join(", ", checkNames()) : hint));
  }
}
