package cldb.dap.views;

import cldb.debugger.CallFrame;
import cldb.debugger.StoppedLaunch.Buffer;
import cldb.debugger.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A page of a buffer's elements as text, with a column for each lane or field. */
record Table(long total, List<String> columns, List<Row> rows) {
  static final int ROW_LIMIT = 1024;

  record Row(long index, List<String> cells, List<Boolean> changed) {}

  static Table ofNumbers(Elements elements, long start, long count) {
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
    return new Table(
        elements.count(), channels.stream().map(elements.layout()::channelName).toList(), rows);
  }

  /** Structs are shown as the Variables view shows them, by a pointer to the buffer's start. */
  static Table ofStructs(
      Buffer buffer, Snapshots.Contents contents, CallFrame frame, long start, long count) {
    Value pointer =
        frame.evaluate(
            "(%s %s *)0x%xUL"
                .formatted(buffer.addressSpace(), buffer.elementType(), buffer.address()));
    long total = contents.now().byteSize() / buffer.elementBytes();
    List<String> columns = List.of();
    var rows = new ArrayList<Row>();
    for (long index : page(start, count, total).toArray()) {
      Value element = pointer.elements(index, 1).getFirst();
      List<Value> fields = element.members().isEmpty() ? List.of(element) : element.members();
      boolean changed = contents.changed(index * buffer.elementBytes(), buffer.elementBytes());
      columns =
          element.members().isEmpty()
              ? List.of("value")
              : fields.stream().map(Value::name).toList();
      rows.add(
          new Row(
              index,
              fields.stream().map(field -> field.text(Value.Radix.DECIMAL)).toList(),
              fields.stream().map(_ -> changed).toList()));
    }
    return new Table(total, columns, rows);
  }

  private static LongStream page(long start, long count, long total) {
    long first = Math.clamp(start, 0, total);
    return LongStream.range(first, Math.min(first + Math.clamp(count, 0, ROW_LIMIT), total));
  }
}
