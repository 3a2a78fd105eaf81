package cldb.platform.compare;

import cldb.frontend.source.Span;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import cldb.platform.spec.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the engine and a device left in the buffers and images of one launch. */
public final class Comparison {
  private record Pair(Memory engine, Elements device, Differences.Summary differences) {
    Stores.Place placeOf(long number) {
      Elements elements = engine.elements();
      return new Stores.Place(
          engine.parameter(), elements.offsetOf(number), elements.typeOf(number).size());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final RoundingTrials trials;
  private final long rounded;

  /** Compares two launches that have run, and keeps {@code shown} differences of each argument. */
  public Comparison(
      List<Memory> onEngine,
      List<Memory> onDevice,
      Tolerance tolerance,
      RoundingTrials trials,
      int shown) {
    this.trials = trials;
    var all = new ArrayList<Differences>();
    for (int i = 0; i < onEngine.size(); i++) {
      all.add(new Differences(onEngine.get(i).elements(), onDevice.get(i).elements(), tolerance));
    }
    long before = all.stream().mapToLong(Differences::floats).sum();
    trials.excuse(all);
    rounded = before - all.stream().mapToLong(Differences::floats).sum();
    for (int i = 0; i < all.size(); i++) {
      pairs.add(new Pair(onEngine.get(i), onDevice.get(i).elements(), all.get(i).summary(shown)));
    }
  }

  public boolean agrees() {
    return pairs.stream().allMatch(pair -> pair.differences.elements() == 0);
  }

  /** Writes the report, with the stores behind the differences. */
  public String text(String deviceName) {
    if (agrees()) {
      long elements = pairs.stream().mapToLong(pair -> pair.device.count()).sum();
      return "The engine and '%s' agree on all %d elements.\n".formatted(deviceName, elements)
          + roundingNote();
    }
    Map<Stores.Place, Stores.Store> stores;
    try (FilledLaunch replay = trials.afresh().get()) {
      stores =
          Stores.last(
              replay.launch(),
              pairs.stream()
                  .flatMap(pair -> pair.differences.first().stream().map(pair::placeOf))
                  .toList());
    }
    var text = new StringBuilder("The engine and '" + deviceName + "' disagree.\n");

    for (Pair pair : pairs) {
      if (pair.differences.elements() > 0) {
        text.append(
            "\n'%s' differs in %d of %d elements:\n"
                .formatted(pair.engine.name(), pair.differences.elements(), pair.device.count()));
      }
      for (long number : pair.differences.first()) {
        text.append(values(pair, number)).append(writer(stores.get(pair.placeOf(number))));
      }
    }
    text.append("\nA race or an uninitialized value is the usual cause: ");
    text.append("try 'cldb run --check data-race,uninitialized'.\n");
    return text + roundingNote();
  }

  private String roundingNote() {
    return rounded == 0
        ? ""
        : "Rounding that OpenCL allows explains the gaps in %s.\n"
            .formatted(Words.count(rounded, "float"));
  }

  private static String values(Pair pair, long number) {
    ScalarType type = pair.device.typeOf(number);
    return "  %s%s: engine %s, device %s\n"
        .formatted(
            pair.engine.name(),
            pair.device.selector(number),
            Scalars.text(type, pair.engine.elements().get(number)),
            Scalars.text(type, pair.device.get(number)));
  }

  private static String writer(Stores.@Nullable Store store) {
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
