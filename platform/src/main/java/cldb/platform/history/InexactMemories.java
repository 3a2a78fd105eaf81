package cldb.platform.history;

import cldb.platform.log.Area;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Which memories of a replay may differ from what happened, because a real device made them. */
final class InexactMemories {
  /**
   * It goes back to a launch on the device.
   *
   * @param isUnknown whether the engine could not even stand in for that launch
   */
  private record Doubt(long launch, boolean isUnknown) {}

  private static final Comparator<Doubt> WORST =
      Comparator.comparing(Doubt::isUnknown).thenComparingLong(doubt -> -doubt.launch());

  private final Map<LoggedMemory, Doubt> doubts = new HashMap<>();

  InexactMemories copy() {
    var copy = new InexactMemories();
    copy.doubts.putAll(doubts);
    return copy;
  }

  void replaced(Patch patch) {
    if (patch.isWhole()) {
      doubts.remove(patch.memory());
    }
  }

  void after(HistoryStep step) {
    if (step.outputs != null) {
      step.outputs.forEach(this::replaced);
      return;
    }
    switch (step.entry().command()) {
      case LoggedCommand.Copy(Area from, Area to) -> {
        Doubt source = doubts.get(from.memory());
        overwritten(to);
        Optional.ofNullable(source).ifPresent(doubt -> add(to.memory(), doubt));
      }
      case LoggedCommand.Fill fill -> overwritten(fill.to());
      case LoggedCommand.Launch launch -> {
        Optional<Doubt> inherited = ofInputs(step);
        for (MemoryRange bytes : step.written) {
          inherited.ifPresent(doubt -> add(bytes.memory(), doubt));
          if (launch.side() == LoggedCommand.Side.DEVICE) {
            add(bytes.memory(), new Doubt(launch.number(), Past.recipeOf(step).isEmpty()));
          }
        }
      }
      default -> {}
    }
  }

  boolean knowsInputs(HistoryStep step) {
    return ofInputs(step).filter(Doubt::isUnknown).isEmpty();
  }

  Optional<String> about(HistoryStep step) {
    return step.launch()
        .filter(launch -> launch.side() == LoggedCommand.Side.DEVICE)
        .map(
            launch ->
                "launch %d ran on the device, and the engine's replay stands in for it%s"
                    .formatted(
                        launch.number(),
                        ofInputs(step)
                            .map(doubt -> " and for those since launch " + doubt.launch())
                            .orElse("")))
        .map(note -> note + ", so values may differ from the device's");
  }

  private Optional<Doubt> ofInputs(HistoryStep step) {
    return doubts.isEmpty()
        ? Optional.empty()
        : step.launch().stream()
            .flatMap(launch -> launch.memories().stream())
            .flatMap(given -> Optional.ofNullable(doubts.get(given.memory())).stream())
            .max(WORST);
  }

  private void overwritten(Area area) {
    if (area.region().size() == area.memory().size()) {
      doubts.remove(area.memory());
    }
  }

  private void add(LoggedMemory memory, Doubt doubt) {
    doubts.merge(memory, doubt, (old, now) -> WORST.compare(old, now) >= 0 ? old : now);
  }
}
