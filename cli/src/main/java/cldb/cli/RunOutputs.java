package cldb.cli;

import cldb.frontend.CompileRequest;
import cldb.platform.files.FileErrors;
import cldb.platform.files.RunFiles;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.recording.Recording;
import cldb.platform.report.Reporter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that the options of a run ask for. None of them may replace what the run reads. */
final class RunOutputs {
  private final @Nullable Path trace;
  private final @Nullable Path capture;

  /** The files that other options read, each with what it is. */
  private final Map<Path, String> inputs = new LinkedHashMap<>();

  private @Nullable Path sarif;
  private String subject = "host";
  private boolean hasEnded;

  RunOutputs(@Nullable Path sarif, @Nullable Path trace, @Nullable Path capture) {
    this.sarif = sarif;
    this.trace = trace;
    this.capture = capture;
  }

  /** Notes a file that an option reads, for every later refusal. */
  void reads(Path file, String option) {
    inputs.put(file, "the file of " + option);
  }

  /** Refuses an output over a file that a host is about to read, and says why. */
  synchronized Optional<String> spareInput(Path hostInput) {
    var files = new RunFiles();
    files.reads(hostInput, "the host's input");
    Optional<String> threat =
        Optional.ofNullable(sarif).flatMap(file -> files.writes(file, "the file of --sarif"));
    if (threat.isPresent()) {
      sarif = null; // It would still be written as cldb ends.
      return threat.map(why -> "--sarif " + why);
    }
    return Optional.ofNullable(trace)
        .flatMap(file -> files.writes(file, "the file of --trace"))
        .map(why -> "--trace " + why);
  }

  boolean isEmpty() {
    return sarif == null && trace == null && capture == null;
  }

  /**
   * Refuses outputs over the files that a command line names: a launch file, a recording, or a
   * host's.
   */
  void spare(List<String> words) {
    List<File> named = words.stream().map(File::new).filter(File::isFile).toList();
    subject =
        named.isEmpty() ? words.stream().findFirst().orElse(subject) : named.getFirst().getPath();
    var files = new RunFiles();
    named.forEach(file -> files.reads(file.toPath(), "an input of this command"));
    words.stream()
        .map(File::new)
        .filter(File::isDirectory)
        .flatMap(folder -> Recording.files(folder.toPath()).stream())
        .filter(Files::exists)
        .forEach(file -> files.reads(file, "a part of the recording"));
    spare(files);
  }

  /** Refuses outputs over what a lone kernel reads and saves, and saves over what it reads. */
  void spare(LaunchConfig config, List<CompileRequest> sources) {
    RunFiles files = config.inputs(sources);
    if (capture != null && config.kernelName().isPresent()) {
      refuse(
          "--capture",
          files.writes(capture.resolve("1-" + config.kernelName().get()), "the capture"));
    }
    spare(files);
    config.requireSafeSaves(files);
  }

  private synchronized void spare(RunFiles files) {
    inputs.forEach(files::reads);
    Path report = sarif;
    if (report != null) {
      // If it is refused, it must not get the news of its own refusal.
      sarif = null;
      refuse("--sarif", files.writes(report, "the file of --sarif"));
      sarif = report;
    }
    if (trace != null) {
      refuse("--trace", files.writes(trace, "the file of --trace"));
    }
  }

  private static void refuse(String option, Optional<String> refusal) {
    if (refusal.isPresent()) {
      throw CommandFailure.usage(option + " " + refusal.get());
    }
  }

  /**
   * Ends the reports, once, and tells whether they could be written.
   *
   * @param failure what ended the run early, if anything did
   */
  synchronized boolean finish(Reporter reporter, Optional<String> failure) {
    if (hasEnded) {
      return true;
    }
    hasEnded = true;
    reporter.finish();
    try {
      if (sarif != null) {
        reporter.writeSarif(sarif, failure, Path.of(subject));
      }
      return true;
    } catch (IOException e) {
      System.err.println("cldb: error: cannot write " + sarif + ": " + FileErrors.reason(e));
      return false;
    }
  }
}
