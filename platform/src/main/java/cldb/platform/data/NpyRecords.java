package cldb.platform.data;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.data.Dtype.Field;
import cldb.platform.data.NumberLayout.Slot;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts NumPy's records to a type, field by field and by name. */
final class NpyRecords {
  /** Reads one value at an offset of the file's data, and writes it at one of the target. */
  interface Conversion {
    void apply(MemorySegment data, long from, MemorySegment target, long to) throws IOException;
  }

  private NpyRecords() {}

  /** Plans the conversion, or says why the records do not fit. */
  static Conversion conversion(Dtype dtype, Type type) throws IOException {
    return conversion(dtype, type, "");
  }

  private static Conversion conversion(Dtype dtype, Type type, String path) throws IOException {
    return switch (dtype) {
      case Dtype.Numbers numbers -> numbers(numbers, type, path);
      case Dtype.Opaque(long size) when size == type.size() ->
          (data, from, target, to) -> MemorySegment.copy(data, from, target, to, size);
      case Dtype.Opaque(long size) -> throw misfit(path, size + " bytes", type, type.size());
      case Dtype.Repeated repeated -> repeated(repeated, type, path);
      case Dtype.Fields record -> fields(record, type, path);
    };
  }

  private static Conversion numbers(Dtype.Numbers numbers, Type type, String path)
      throws IOException {
    var layout = new NumberLayout(type);
    boolean isPadded =
        (type instanceof ArrayType array ? array.innermost() : type).components() == 3
            && numbers.count() == layout.count() / 3 * 4;
    if (!isPadded && numbers.count() != layout.count()) {
      throw misfit(path, numbers.count() + " numbers", type, layout.count());
    }
    String what = "its field '" + path + "'";
    return (data, from, target, to) -> {
      for (long n = 0; n < layout.count(); n++) {
        Slot slot = layout.slot(n);
        long bits = numbers.load(data, from + (isPadded ? n + n / 3 : n) * numbers.scalar().size());
        long converted = NpyFile.convert(bits, numbers.scalar(), slot.type(), () -> what);
        Scalars.store(slot.type(), target, to + slot.offset(), converted);
      }
    };
  }

  private static Conversion repeated(Dtype.Repeated repeated, Type type, String path)
      throws IOException {
    Type element = type instanceof ArrayType array ? array.innermost() : type;
    long count = type.size() / Math.max(1, element.size());
    if (count != repeated.count()) {
      throw misfit(path, repeated.count() + " records", type, count);
    }
    Conversion each = conversion(repeated.element(), element, path);
    return (data, from, target, to) -> {
      for (long i = 0; i < count; i++) {
        each.apply(data, from + i * repeated.element().size(), target, to + i * element.size());
      }
    };
  }

  private static Conversion fields(Dtype.Fields record, Type type, String path) throws IOException {
    List<Member> members =
        Member.isNumber(type) ? List.of(new Member(".", type, 0)) : membersFor(record, type);
    boolean inOrder = goesInOrder(record, type, members);
    var parts = new ArrayList<Conversion>();
    for (Member member : members) {
      Field field = inOrder ? record.fields().get(parts.size()) : named(record, member);
      if (field == null) {
        throw new IOException(
            "%s %s, which %s"
                .formatted(
                    path.isEmpty() ? "its records have the fields" : "its field '" + path + "' has",
                    record.fields().stream()
                        .map(each -> each.names().getLast())
                        .collect(Collectors.joining(", ", "(", ")")),
                    type instanceof StructType
                        ? "lack '" + nameOf(member) + "' of " + type
                        : "do not fit " + type));
      }
      String inner = (path.isEmpty() ? "" : path + ".") + field.names().getLast();
      Conversion part = conversion(field.dtype(), member.type(), inner);
      parts.add(
          (data, from, target, to) ->
              part.apply(data, from + field.offset(), target, to + member.offset()));
    }
    return (data, from, target, to) -> {
      for (Conversion part : parts) {
        part.apply(data, from, target, to);
      }
    };
  }

  /** A union needs only one of its members. */
  private static List<Member> membersFor(Dtype.Fields record, Type type) {
    List<Member> given =
        type instanceof StructType union && union.isUnion()
            ? Member.named(union).stream().filter(m -> named(record, m) != null).toList()
            : List.of();
    return given.isEmpty() ? Member.of(type) : given;
  }

  /** Names decide, unless one side has none: NumPy calls unnamed fields f0, f1 and so on. */
  private static boolean goesInOrder(Dtype.Fields record, Type type, List<Member> members) {
    int count = record.fields().size();
    return (count == members.size() || (type.components() == 3 && count == 4))
        && members.stream().allMatch(member -> named(record, member) == null)
        && (!(type instanceof StructType)
            || record.fields().stream().allMatch(f -> f.names().getLast().matches("f\\d+")));
  }

  private static @Nullable Field named(Dtype.Fields record, Member member) {
    return record.fields().stream()
        .filter(field -> field.names().contains(nameOf(member)))
        .findFirst()
        .orElse(null);
  }

  private static String nameOf(Member member) {
    return member.selector().substring(1);
  }

  private static IOException misfit(String path, String given, Type type, long wanted) {
    String subject = path.isEmpty() ? "its records have" : "its field '" + path + "' has";
    return new IOException("%s %s, and %s has %d".formatted(subject, given, type, wanted));
  }
}
