package cldb.debugger.session;

import cldb.debugger.CheckChoice;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.spot.SpotCheck;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The checks that one launch is debugged with. If {@code spot-check}'s rehearsal finds something to
 * stop at, its checks go into the launch's own code, so that the stop is a real moment of the run.
 */
record LaunchChecks(Settings settings, SpotCheck rehearsed) {
  static LaunchChecks of(
      Launch launch, Settings wanted, CheckChoice choice, Predicate<Fault> isPassed) {
    SpotCheck check = SpotCheck.of(launch, wanted);
    boolean willStop =
        choice.stopping().contains(CheckKind.SPOT_CHECK)
            && check.findings().stream()
                .map(FaultCount::first)
                .anyMatch(fault -> !choice.silences(fault) && !isPassed.test(fault));
    return new LaunchChecks(willStop ? wanted.withSpotsIn(check.groups()) : wanted, check);
  }

  /** The launch's own faults, and those that only the rehearsal's order of groups has shown. */
  List<FaultCount> joinedWith(List<FaultCount> met) {
    Stream<FaultCount> others =
        rehearsed.findings().stream()
            .filter(found -> met.stream().noneMatch(own -> isSame(own.first(), found.first())));
    return Stream.concat(
            met.stream().filter(own -> !rehearsed.excuses(own.first().kind(), own.first().span())),
            others)
        .toList();
  }

  private static boolean isSame(Fault one, Fault other) {
    return one.kind() == other.kind() && one.span().equals(other.span());
  }
}
