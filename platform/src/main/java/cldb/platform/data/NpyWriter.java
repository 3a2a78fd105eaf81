package cldb.platform.data;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes elements as a NumPy array: vectors as one more axis, and structs as records. */
public final class NpyWriter {
  private NpyWriter() {}

  /** Writes the array; {@code shape} counts elements. */
  public static void write(Elements elements, List<Long> shape, OutputStream out)
      throws IOException {
    var axes = new ArrayList<>(shape);
    Type item = innermost(elements.type(), axes);
    out.write(NpyHeader.write(describe(item), axes));
    if (item instanceof StructType
        || elements.layout().count() * item.size() == elements.type().size()) {
      RawFile.write(elements.memory().asSlice(0, elements.count() * elements.type().size()), out);
      return;
    }
    for (long n = 0; n < elements.numbers(); n++) {
      long bits = elements.get(n);
      for (int i = 0; i < item.size(); i++) {
        out.write((int) (bits >>> (Byte.SIZE * i)));
      }
    }
  }

  /** Strips arrays and vectors from a type, and adds their lengths to {@code axes}. */
  private static Type innermost(Type type, List<Long> axes) {
    if (type instanceof ArrayType array) {
      axes.add(Math.max(0, array.length()));
      return innermost(array.element(), axes);
    }
    if (type.components() > 1) {
      axes.add((long) type.components());
    }
    return type.componentType();
  }

  private static String describe(Type item) {
    if (!(item instanceof StructType struct)) {
      return NpyHeader.describe(Member.scalarOf(item));
    }
    var fields = new StringJoiner(", ", "[", "]");
    long end = 0;
    for (Member member : Member.of(struct)) {
      addPadding(fields, member.offset() - end);
      var axes = new ArrayList<Long>();
      Type inner = innermost(member.type(), axes);
      if (hasPaddedVectors(member.type())) {
        axes.set(axes.size() - 1, 4L);
      }
      var sizes = new StringJoiner(", ", ", (", ",)").setEmptyValue("");
      axes.forEach(size -> sizes.add(size.toString()));
      fields.add("('" + member.selector().substring(1) + "', " + describe(inner) + sizes + ")");
      end = member.offset() + member.type().size();
    }
    addPadding(fields, struct.size() - end);
    return fields.toString();
  }

  private static boolean hasPaddedVectors(Type type) {
    return (type instanceof ArrayType array ? array.innermost() : type).components() == 3;
  }

  private static void addPadding(StringJoiner fields, long bytes) {
    if (bytes > 0) {
      fields.add("('', '|V" + bytes + "')");
    }
  }
}
