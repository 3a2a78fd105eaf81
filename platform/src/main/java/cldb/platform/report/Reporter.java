package cldb.platform.report;

import cldb.engine.Launch;
import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Span;
import cldb.platform.files.AtomicFile;
import cldb.platform.files.FileContent;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reports each fault and API problem of a run once, when it first happens, so that it is seen even
 * if the host then hangs. Later repeats are counted, and told at the end. Safe for any thread.
 */
public final class Reporter {
  /** More different findings than anyone reads. Those beyond are only counted. */
  static final int MAX_FINDINGS = 10_000;

  /** Begins the advice at the end of a run in which {@code spot-check} has found something. */
  public static final String ONLY_SPOTS =
      "spot-check looked at only a part of each kernel's work; to check all of it, ";

  private static final int NEARBY_CHARACTERS = 200;

  /** A finding, how often it happened, and how much of that count the user has seen. */
  static final class Tally {
    final Finding finding;
    final long told;
    long count;

    Tally(Finding finding, long count) {
      this.finding = finding;
      this.told = count;
      this.count = count;
    }
  }

  private final Set<Check> checks;
  private final Suppressions suppressions;
  private final Consumer<String> out;
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private List<String> spotChecked = List.of();
  private long untold;
  private boolean foundErrors;

  /**
   * Reports these kinds.
   *
   * @param out gets whole lines
   */
  public Reporter(Set<? extends Check> checks, Consumer<String> out) {
    this(checks, Suppressions.NONE, out);
  }

  /** Reports these kinds, but not what is suppressed. */
  public Reporter(Set<? extends Check> checks, Suppressions suppressions, Consumer<String> out) {
    this.suppressions = suppressions;
    this.checks = Set.copyOf(checks);
    this.out = out;
  }

  /** As below, for a launch that no host has enqueued. */
  public void faults(Launch launch, List<FaultCount> faults) {
    faults(launch, HostStack.NONE, faults);
  }

  /** Reports what a launch met, leaving out what is suppressed. */
  public synchronized void faults(Launch launch, HostStack host, List<FaultCount> faults) {
    for (FaultCount counted : faults) {
      fault(counted.first(), counted.count(), launch.kernel().name(), launch.number(), host);
    }
  }

  synchronized void fault(
      Fault fault, long count, String kernel, long launchNumber, HostStack host) {
    if (!checks.contains(fault.kind()) || suppressions.covers(fault)) {
      return;
    }
    Finding finding = Finding.of(fault, FaultText.who(fault, kernel, launchNumber), host);
    // A program that is built again is the same code; another of the same name is not.
    Span span = fault.span();
    String place = span + " " + textAround(span).hashCode();
    if (tally(fault.kind().id() + place, finding, count)) {
      out.accept(FaultText.report(fault, count, kernel, launchNumber, host));
    }
  }

  /** Reports one occurrence of a host's mistake. */
  public synchronized void problem(Problem problem) {
    if (suppressions.covers(problem)) {
      return;
    }
    Check kind = Suppressions.kindOf(problem);
    boolean isError = problem.kind() != Problem.Kind.WARNING;
    String message = problem.message().stripTrailing();
    // A bug of cldb's own is told whichever checks are on.
    if ((checks.contains(kind) || problem.kind() == Problem.Kind.INTERNAL_ERROR)
        && tally(message + problem.place().orElse(""), Finding.of(problem, isError, message), 1)) {
      String[] lines = message.split("\n", 2);
      out.accept(
          "cldb: %s: %s [%s]\n%s%s"
              .formatted(
                  isError ? "error" : "warning",
                  lines[0],
                  kind.id(),
                  problem.place().map(place -> "  " + place + "\n").orElse(""),
                  lines.length > 1 ? lines[1].indent(2) : ""));
    }
  }

  /** Reports a compiler's errors and warnings. */
  public synchronized void diagnostics(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      Span span = diagnostic.span();
      var places = span == null ? List.<Finding.Place>of() : List.of(Finding.Place.of("", span));
      var finding =
          new Finding(
              diagnostic.kind(),
              diagnostic.isError(),
              diagnostic.message(),
              places,
              null,
              HostStack.NONE);
      if (tally(diagnostic.headline(), finding, 1)) {
        out.accept(diagnostic.render());
      }
    }
  }

  /** Tells whether anything worse than a warning was reported. */
  public synchronized boolean foundErrors() {
    return foundErrors;
  }

  /** Has the end say how to check everything, if one of these checks has found something. */
  public synchronized void adviseOn(Spots spots) {
    spotChecked = spots.kinds().stream().map(CheckKind::id).sorted().toList();
  }

  /** Tells how often the findings came again after they were reported. Call it once, at the end. */
  public synchronized void finish() {
    for (Tally tally : tallies.values()) {
      Finding finding = tally.finding;
      if (tally.count > tally.told) {
        String more = FaultText.moreTimes(tally.count - tally.told);
        out.accept(
            finding.places().isEmpty()
                ? "cldb: note: %s%s: %s\n"
                    .formatted(
                        more,
                        finding.host().place().map(place -> " at " + place).orElse(""),
                        finding.message().split("\n", 2)[0])
                : "%s: note: %s in later launches, %d in all (%s)\n"
                    .formatted(finding.places().getFirst(), more, tally.count, finding.kind()));
      }
    }
    if (untold > 0) {
      out.accept("cldb: note: " + untold + " more came after the first " + MAX_FINDINGS + "\n");
    }
    if (tallies.values().stream().anyMatch(tally -> spotChecked.contains(tally.finding.kind()))) {
      out.accept(
          "cldb: note: " + ONLY_SPOTS + "add --check " + String.join(",", spotChecked) + "\n");
    }
  }

  /**
   * Writes the errors so far as SARIF 2.1.0, so that a run which passes has no results.
   *
   * @param failure what ended the run early, if anything did
   * @param subject the launch file or the host, where findings stand that have no place of their
   *     own
   */
  public synchronized void writeSarif(Path file, Optional<String> failure, Path subject)
      throws IOException {
    List<Tally> errors = tallies.values().stream().filter(t -> t.finding.isError()).toList();
    AtomicFile.write(file, FileContent.of(Sarif.of(errors, failure, subject)));
  }

  /** The span's line, or the nearby part of an enormous one. */
  private static String textAround(Span span) {
    String text = span.file().text();
    int from = Math.max(span.file().lineStart(span.line()), span.start() - NEARBY_CHARACTERS);
    int to = Math.min(text.length(), span.start() + NEARBY_CHARACTERS);
    return text.substring(from, to).lines().findFirst().orElse("");
  }

  /** Returns whether the finding is new, so that it must be told. */
  private boolean tally(String key, Finding finding, long count) {
    foundErrors |= finding.isError();
    Tally known = tallies.get(key);
    if (known != null) {
      known.count += count;
      return false;
    }
    if (tallies.size() >= MAX_FINDINGS) {
      untold += count;
      return false;
    }
    tallies.put(key, new Tally(finding, count));
    return true;
  }
}
