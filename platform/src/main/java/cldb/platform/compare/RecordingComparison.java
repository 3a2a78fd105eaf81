package cldb.platform.compare;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.platform.capture.LaunchCopy;
import cldb.platform.launchfile.LoneLaunch.Memory;
import cldb.platform.recording.Recording;
import cldb.platform.recording.ReplayedLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Plays two recordings in step, up to the first launch whose results differ.
 *
 * <p>Once rounding has set them apart, their launches no longer have the same inputs. A gap then
 * counts only where a side's result is not what the engine makes of that side's own inputs.
 */
public final class RecordingComparison {
  private final RecordedSide one;
  private final RecordedSide other;
  private final Tolerance tolerance;
  private final int shown;
  private long agreed;
  private long rounded;

  /** The first launch whose results rounding has set apart, or 0. */
  private long driftsFrom;

  private long looksBeforeDrift;

  /** The first launch before which the hosts may have passed such a gap on, or 0. */
  private long hostsPartAt;

  /** Whether a replay's memory has ceased to be what was recorded. */
  private boolean hasOnlyDigests;

  private RecordingComparison(
      RecordedSide one, RecordedSide other, Tolerance tolerance, int shown) {
    this.one = one;
    this.other = other;
    this.tolerance = tolerance;
    this.shown = shown;
  }

  /** Compares them, and shows so many elements of each argument. */
  public static RunVerdict of(Recording first, Recording second, Tolerance tolerance, int shown) {
    try (var one = new RecordedSide(first);
        var other = new RecordedSide(second)) {
      return new RecordingComparison(one, other, tolerance, shown).play();
    }
  }

  private RunVerdict play() {
    while (true) {
      Optional<ReplayedLaunch> mine = one.replay.next().filter(ReplayedLaunch::hasEnd);
      Optional<ReplayedLaunch> theirs = other.replay.next().filter(ReplayedLaunch::hasEnd);
      if (mine.isEmpty() || theirs.isEmpty()) {
        return atTheEnd(mine, theirs);
      }
      Optional<String> difference = compare(mine.get(), theirs.get());
      if (difference.isPresent()) {
        return RunVerdict.differs(
            "'%s' and '%s' first differ in %s.\n%s"
                .formatted(one.name, other.name, RunVerdict.name(mine.get()), difference.get()));
      }
      agreed++;
    }
  }

  private RunVerdict atTheEnd(Optional<ReplayedLaunch> mine, Optional<ReplayedLaunch> theirs) {
    String text =
        "'%s' and '%s' agree on %s".formatted(one.name, other.name, RunVerdict.launches(agreed));
    Optional<ReplayedLaunch> extra = mine.or(() -> theirs);
    if (extra.isPresent()) {
      return RunVerdict.differs(
          "%s, but only '%s' holds all of %s.\n"
              .formatted(
                  text, (mine.isPresent() ? one : other).name, RunVerdict.name(extra.get())));
    }
    if (agreed == 0) {
      return RunVerdict.differs("Neither recording holds a whole launch.\n");
    }
    return new RunVerdict(true, text + ".\n" + RunVerdict.roundingNote(rounded) + driftNote());
  }

  private String driftNote() {
    return hostsPartAt == 0
        ? ""
        : "Before launch %d the hosts read such results and sent different data, so each side was judged by its own inputs.\n"
            .formatted(hostsPartAt);
  }

  private Optional<String> compare(ReplayedLaunch mine, ReplayedLaunch theirs) {
    if (!mine.kernelName().equals(theirs.kernelName())) {
      return Optional.of("In '%s' it is kernel '%s'.\n".formatted(other.name, theirs.kernelName()));
    }
    if (mine.kernel().isEmpty() || theirs.kernel().isEmpty()) {
      RecordedSide.run(mine);
      RecordedSide.run(theirs);
      return byDigests(mine, theirs, "the engine cannot run this kernel");
    }
    List<Memory> ours = LaunchCopy.memoriesOf(mine.inspect());
    List<Memory> others = LaunchCopy.memoriesOf(theirs.inspect());
    if (!shape(ours).equals(shape(others))) {
      return Optional.of(
          "It takes (%s) in '%s', and (%s) in '%s'.\n"
              .formatted(shape(ours), one.name, shape(others), other.name));
    }
    try (var inputs = new LaunchInputs(mine.inspect(), mine.program().inputs());
        var theirInputs = new LaunchInputs(theirs.inspect(), theirs.program().inputs())) {
      RecordedSide.run(mine);
      RecordedSide.run(theirs);
      hasOnlyDigests |= !mine.isExact() || !theirs.isExact();
      if (hasOnlyDigests) {
        return byDigests(
            mine, theirs, "only digests of the outputs were kept; --record-outputs keeps more");
      }
      return areEqual(ours, others)
          ? Optional.empty()
          : byElements(mine, theirs, inputs, theirInputs);
    }
  }

  private static Optional<String> byDigests(
      ReplayedLaunch mine, ReplayedLaunch theirs, String reason) {
    return mine.digest() == theirs.digest()
        ? Optional.empty()
        : Optional.of("That may be rounding. The elements cannot be shown: " + reason + ".\n");
  }

  private Optional<String> byElements(
      ReplayedLaunch mine, ReplayedLaunch theirs, LaunchInputs inputs, LaunchInputs theirInputs) {
    boolean hostsDiffer = one.traffic.sent() != other.traffic.sent();
    boolean isSameCode = code(mine).equals(code(theirs));
    boolean isOnItsOwn = driftsFrom > 0 && (!hostsDiffer || one.traffic.looks() > looksBeforeDrift);
    List<Memory> ours = LaunchCopy.memoriesOf(mine.inspect());
    List<Memory> others = LaunchCopy.memoriesOf(theirs.inspect());
    LaunchComparison comparison =
        LaunchComparison.ofTwoRuns(
            ours,
            others,
            inputs.trials(),
            !isOnItsOwn
                ? inputs.trials()
                : isSameCode ? theirInputs.trials() : inputs.trialsOver(theirInputs),
            tolerance,
            shown);
    if (!comparison.agrees()) {
      return Optional.of(
          comparison.details(one.name, other.name)
              + (hostsDiffer
                  ? "\nThe hosts had not sent the same data and arguments by then.\n"
                  : "")
              + (isSameCode ? "" : "\nThe programs' sources or options differ.\n"));
    }
    rounded += comparison.rounded();
    if (driftsFrom == 0) {
      driftsFrom = mine.number();
      looksBeforeDrift = one.traffic.looks();
    } else if (isOnItsOwn && hostsDiffer && hostsPartAt == 0) {
      hostsPartAt = mine.number();
    }
    return Optional.empty();
  }

  private static boolean areEqual(List<Memory> ours, List<Memory> others) {
    return IntStream.range(0, ours.size())
        .allMatch(
            i -> ours.get(i).elements().memory().mismatch(others.get(i).elements().memory()) < 0);
  }

  private static String shape(List<Memory> memories) {
    return memories.stream()
        .map(
            memory ->
                "%d numbers of %s in %d bytes as argument %d"
                    .formatted(
                        memory.elements().numbers(),
                        memory.elements().type(),
                        memory.elements().memory().byteSize(),
                        memory.parameter()))
        .collect(Collectors.joining(", "));
  }

  /** Paths differ between machines, and are left out. */
  private static List<String> code(ReplayedLaunch launch) {
    List<String> code = new ArrayList<>();
    launch.program().compilation().files().forEach(file -> code.add(file.text()));
    for (CompileRequest input : launch.program().inputs()) {
      code.add(BuildOptions.parse(input.options()).withoutIncludeDirectories());
    }
    return code;
  }
}
