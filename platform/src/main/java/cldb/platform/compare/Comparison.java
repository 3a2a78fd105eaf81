package cldb.platform.compare;

import cldb.frontend.source.Span;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engine and a device left in the buffers and images of one launch. */
public final class Comparison {
  private record Pair(Memory engine, Elements device, Differences differences) {
    Stores.Place placeOf(long number) {
      Elements elements = engine.elements();
      return new Stores.Place(
          engine.parameter(), elements.offsetOf(number), elements.typeOf(number).size());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();

  /** Compares two launches that have run, and keeps {@code shown} differences of each argument. */
  public Comparison(LoneLaunch onEngine, LoneLaunch onDevice, Tolerance tolerance, int shown) {
    for (int i = 0; i < onEngine.memories().size(); i++) {
      Memory engine = onEngine.memories().get(i);
      Elements device = onDevice.memories().get(i).elements();
      pairs.add(
          new Pair(
              engine, device, Differences.between(engine.elements(), device, tolerance, shown)));
    }
  }

  public boolean agrees() {
    return pairs.stream().allMatch(pair -> pair.differences.elements() == 0);
  }

  /**
   * Writes the report.
   *
   * @param afresh makes the launch again with its inputs, to find the stores behind differences
   */
  public String text(String deviceName, Supplier<LoneLaunch> afresh) {
    if (agrees()) {
      long elements = pairs.stream().mapToLong(pair -> pair.device.count()).sum();
      return "The engine and '%s' agree on all %d elements.\n".formatted(deviceName, elements);
    }
    Map<Stores.Place, Stores.Store> stores;
    try (LoneLaunch replay = afresh.get()) {
      stores =
          Stores.last(
              replay.launch(),
              pairs.stream()
                  .flatMap(pair -> pair.differences.first().stream().map(pair::placeOf))
                  .toList());
    }
    var text = new StringBuilder("The engine and '" + deviceName + "' disagree.\n");
    boolean anyFloats = false;
    for (Pair pair : pairs) {
      if (pair.differences.elements() > 0) {
        text.append(
            "\n'%s' differs in %d of %d elements:\n"
                .formatted(pair.engine.name(), pair.differences.elements(), pair.device.count()));
      }
      for (long number : pair.differences.first()) {
        text.append(values(pair, number)).append(writer(stores.get(pair.placeOf(number))));
        anyFloats |= pair.device.typeOf(number).isFloating();
      }
    }
    text.append("\nA race or an uninitialized value is the usual cause: ");
    text.append("try 'cldb run --check data-race,uninitialized'.\n");
    return text
        + (anyFloats ? "Small gaps between floats may be rounding: see --rtol and --atol.\n" : "");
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
