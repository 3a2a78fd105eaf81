package cldb.dap.views;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A page of a buffer's elements as text, with a column for each component or field.
 *
 * @param leftOut how many more columns a large struct would need
 */
record TablePage(long total, List<String> columns, long leftOut, List<Row> rows) {
  private static final int ROW_LIMIT = 1024;

  record Row(long index, List<String> cells, List<Boolean> changed) {}

  static TablePage of(BufferItems elements, long start, long count) {
    List<Integer> channels = IntStream.range(0, elements.channels()).boxed().toList();
    List<Row> rows =
        page(start, count, elements.count())
            .mapToObj(
                index ->
                    new Row(
                        index,
                        channels.stream().map(channel -> elements.text(index, channel)).toList(),
                        channels.stream()
                            .map(channel -> elements.changed(index, channel))
                            .toList()))
            .toList();
    return new TablePage(
        elements.count(),
        channels.stream().map(elements.layout()::channelName).toList(),
        elements.layout() instanceof Numbers numbers ? numbers.leftOut() : 0,
        rows);
  }

  private static LongStream page(long start, long count, long total) {
    long first = Math.clamp(start, 0, total);
    return LongStream.range(first, Math.min(first + Math.clamp(count, 0, ROW_LIMIT), total));
  }
}
