package cldb.platform.compare;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.frontend.source.Span;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the engine and a device left in the buffers and images of one launch. */
public final class LaunchComparison {
  private static final Set<CheckKind> UNSAFE =
      Set.of(CheckKind.OUT_OF_BOUNDS, CheckKind.NULL_POINTER, CheckKind.BARRIER_DIVERGENCE);

  private record Pair(Memory engine, Elements device, Differences.Summary differences) {
    LastStores.Place placeOf(long number) {
      Elements elements = engine.elements();
      return new LastStores.Place(
          engine.parameter(), elements.offsetOf(number), elements.typeOf(number).size());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final RoundingTrials trials;
  private final long rounded;

  /** Compares two launches that have run, and keeps {@code shown} differences of each argument. */
  public LaunchComparison(
      List<Memory> onEngine,
      List<Memory> onDevice,
      Tolerance tolerance,
      RoundingTrials trials,
      int shown) {
    this(onEngine, onDevice, tolerance, trials, shown, trials::excuse);
  }

  private LaunchComparison(
      List<Memory> onEngine,
      List<Memory> onDevice,
      Tolerance tolerance,
      RoundingTrials trials,
      int shown,
      Consumer<List<Differences>> excuse) {
    this.trials = trials;
    List<Differences> all = Differences.between(onEngine, onDevice, tolerance);

    long before = all.stream().mapToLong(Differences::floats).sum();
    excuse.accept(all);
    rounded = before - all.stream().mapToLong(Differences::floats).sum();
    for (int i = 0; i < all.size(); i++) {
      pairs.add(new Pair(onEngine.get(i), onDevice.get(i).elements(), all.get(i).summary(shown)));
    }
  }

  /**
   * Compares two results of which neither need be the engine's. A gap is excused where each side
   * has what its trials allow.
   */
  static LaunchComparison ofTwoRuns(
      List<Memory> ones,
      List<Memory> others,
      RoundingTrials ofOnes,
      RoundingTrials ofOthers,
      Tolerance tolerance,
      int shown) {
    return new LaunchComparison(
        ones,
        others,
        tolerance,
        ofOnes,
        shown,
        all -> {
          if (!all.stream().allMatch(Differences::isEmpty)) {
            List<Differences> one = ofOnes.unexplained(ones, tolerance);
            List<Differences> other = ofOthers.unexplained(others, tolerance);
            for (int i = 0; i < all.size(); i++) {
              all.get(i).keepThoseOf(one.get(i), other.get(i));
            }
          }
        });
  }

  /** Whether the engine has met a fault that can crash or hang a device. */
  public static boolean endangerDevice(List<FaultCount> faults) {
    return faults.stream().anyMatch(fault -> UNSAFE.contains(fault.first().kind()));
  }

  /** In how many floats rounding explains the gap. */
  long rounded() {
    return rounded;
  }

  public boolean agrees() {
    return pairs.stream().allMatch(pair -> pair.differences.elements() == 0);
  }

  /** Writes the report, with the stores behind the differences. */
  public String text(String deviceName) {
    if (agrees()) {
      long elements = pairs.stream().mapToLong(pair -> pair.device.count()).sum();
      return "The engine and '%s' agree on all %d elements.\n".formatted(deviceName, elements)
          + RunVerdict.roundingNote(rounded);
    }
    return "The engine and '%s' disagree.\n%s\n".formatted(deviceName, details("engine", "device"))
        + "A race or an uninitialized value is the usual cause: "
        + "try 'cldb run --check data-race,uninitialized'.\n"
        + RunVerdict.roundingNote(rounded);
  }

  /** The first elements that differ, with their values under these names, and their stores. */
  String details(String one, String other) {
    Map<LastStores.Place, LastStores.Store> stores;
    try (FilledLaunch replay = trials.afresh().get()) {
      stores =
          LastStores.last(
              replay.launch(),
              pairs.stream()
                  .flatMap(pair -> pair.differences.first().stream().map(pair::placeOf))
                  .toList());
    }
    var text = new StringBuilder();

    for (Pair pair : pairs) {
      if (pair.differences.elements() > 0) {
        text.append(
            "\n'%s' differs in %d of %d elements:\n"
                .formatted(pair.engine.name(), pair.differences.elements(), pair.device.count()));
      }
      for (long number : pair.differences.first()) {
        text.append(values(pair, number, one, other))
            .append(writer(stores.get(pair.placeOf(number))));
      }
    }
    return text.toString();
  }

  private static String values(Pair pair, long number, String one, String other) {
    ScalarType type = pair.device.typeOf(number);
    return "  %s%s: %s %s, %s %s\n"
        .formatted(
            pair.engine.name(),
            pair.device.selector(number),
            one,
            Scalars.text(type, pair.engine.elements().get(number)),
            other,
            Scalars.text(type, pair.device.get(number)));
  }

  private static String writer(LastStores.@Nullable Store store) {
    if (store == null) {
      return "    never stored on the engine\n";
    }
    Span span = store.span();
    return "    stored by work-item %s at %s:%d: %s\n"
        .formatted(
            store.workItem(),
            span.place().name(),
            span.place().line(),
            span.text().lines().findFirst().orElse(""));
  }
}
