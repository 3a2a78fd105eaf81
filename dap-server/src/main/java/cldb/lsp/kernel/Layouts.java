package cldb.lsp.kernel;

import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Shows where a struct's members lie, and the gaps between them. */
final class Layouts {
  private static final int MAX_MEMBERS = 200;

  private record Row(String declaration, String remark) {}

  private Layouts() {}

  /** A type's size and alignment, and a struct's padding in all. */
  static String summary(Type type) {
    long padding = type instanceof StructType struct ? padding(struct) : 0;
    return "size %s, alignment %d%s"
        .formatted(
            bytes(type.size()),
            type.alignment(),
            type instanceof StructType ? ", padding " + bytes(padding) : "");
  }

  /** The members as code, with the offset and size of each in a comment. */
  static String members(StructType struct) {
    List<Row> rows = new ArrayList<>();
    addRows(struct, 0, "  ", rows);
    int width = rows.stream().mapToInt(row -> row.declaration.length()).max().orElse(0);
    return rows.stream()
        .limit(MAX_MEMBERS)
        .map(
            row ->
                row.remark.isEmpty()
                    ? row.declaration
                    : row.declaration
                        + " ".repeat(width - row.declaration.length())
                        + " // "
                        + row.remark)
        .collect(Collectors.joining("\n", "{\n", rows.size() > MAX_MEMBERS ? "\n  ...\n}" : "\n}"));
  }

  private static void addRows(StructType struct, long base, String indent, List<Row> rows) {
    long end = 0;
    for (StructType.Field field : struct.fields()) {
      addGap(field.offset() - end, indent, rows);
      String remark = "offset " + (base + field.offset()) + ", size " + field.type().size();
      if (field.name().isEmpty() && field.type() instanceof StructType inner) {
        rows.add(new Row(indent + (inner.isUnion() ? "union {" : "struct {"), remark));
        addRows(inner, base + field.offset(), indent + "  ", rows);
        rows.add(new Row(indent + "};", ""));
      } else {
        rows.add(
            new Row(indent + DeclarationText.of(field.declared(), field.name()) + ";", remark));
      }
      end = Math.max(end, field.offset() + field.type().size());
    }
    addGap(struct.size() - end, indent, rows);
  }

  private static void addGap(long size, String indent, List<Row> rows) {
    if (size > 0) {
      rows.add(new Row(indent, bytes(size) + " of padding"));
    }
  }

  private static long padding(StructType struct) {
    LongStream used =
        struct.fields().stream()
            .mapToLong(
                field ->
                    field.type().size()
                        - (field.name().isEmpty() && field.type() instanceof StructType inner
                            ? padding(inner)
                            : 0));
    return struct.size() - (struct.isUnion() ? used.max().orElse(0) : used.sum());
  }

  private static String bytes(long count) {
    return count + (count == 1 ? " byte" : " bytes");
  }
}
