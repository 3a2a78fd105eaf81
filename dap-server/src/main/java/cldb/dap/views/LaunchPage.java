package cldb.dap.views;

import cldb.debugger.QueuedCommand;
import cldb.debugger.RunOutline;
import cldb.platform.log.Origin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A part of the launches and transfers that pass a filter.
 *
 * @param matching how many pass
 * @param current the one that the run stands in, whether it passes or not
 * @param limit says how far back they reach, if that is not to the start of the run
 */
record LaunchPage(
    int start, List<Row> rows, int matching, @Nullable Row current, @Nullable String limit) {
  /** With {@code around} in place of {@code start}, the page lies around the row of that index. */
  record Query(
      @Nullable String filter, boolean findingsOnly, int start, int count, @Nullable Long around) {}

  /**
   * A launch or a transfer.
   *
   * @param index what {@code cldb/goTo} knows it by
   * @param call the number of its API call in the trace, or 0
   */
  record Row(
      long index,
      @Nullable Long launch,
      String name,
      String details,
      long call,
      @Nullable HostLine line,
      List<String> findings) {}

  static LaunchPage of(RunOutline outline, Query query) {
    String filter = Objects.requireNonNullElse(query.filter(), "");
    List<QueuedCommand> passing =
        outline.commands().stream()
            .filter(command -> !query.findingsOnly() || !command.findings().isEmpty())
            .filter(command -> command.holds(filter))
            .toList();
    int count = Math.clamp(query.count(), 0, HostRequests.KEPT_CALLS);
    Long around = query.around();
    long wanted =
        around == null
            ? query.start()
            : Math.min(
                passing.stream().takeWhile(command -> command.entry().index() < around).count()
                    - count / 2,
                passing.size() - count);
    int start = Math.clamp(wanted, 0, passing.size());
    return new LaunchPage(
        start,
        passing.stream().skip(start).limit(count).map(LaunchPage::row).toList(),
        passing.size(),
        outline.commands().stream()
            .filter(QueuedCommand::isCurrent)
            .findFirst()
            .map(LaunchPage::row)
            .orElse(null),
        outline.limit().orElse(null));
  }

  private static Row row(QueuedCommand command) {
    Origin origin = command.entry().origin();
    return new Row(
        command.entry().index(),
        command.launch().isPresent() ? command.launch().getAsLong() : null,
        command.name(),
        command.details(),
        origin.number(),
        HostLine.of(origin.stack()),
        command.findings().stream().map(found -> found.finding().summary()).toList());
  }
}
