package cldb.platform.data;

import cldb.frontend.types.ScalarType;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What NumPy says that an item of an array holds. */
sealed interface Dtype {
  long size();

  /** Numbers side by side; a complex number is two. */
  record Numbers(ScalarType scalar, long count, boolean isBigEndian) implements Dtype {
    @Override
    public long size() {
      return count * scalar.size();
    }

    /** Returns the number at an offset, as {@link Scalars} holds it. */
    long load(MemorySegment data, long offset) {
      long bits = Scalars.load(scalar, data, offset);
      return isBigEndian
          ? scalar.wrap(Long.reverseBytes(bits) >>> (Long.SIZE - scalar.bits()))
          : bits;
    }
  }

  /** Bytes that are not described, or a string of them. */
  record Opaque(long size) implements Dtype {}

  /** A record, with padding left out of its fields. */
  record Fields(List<Field> fields, long size) implements Dtype {}

  /** A field may have a title beside its name. */
  record Field(List<String> names, Dtype dtype, long offset) {}

  /** An array of records inside a record. */
  record Repeated(Dtype element, long count) implements Dtype {
    @Override
    public long size() {
      return count * element.size();
    }
  }

  /** Reads the Python literal at the start of the text. */
  static Dtype parse(String text) throws IOException {
    try {
      // With its tuples as lists, the literal is lenient JSON.
      String json = text.replace('(', '[').replace(')', ']');
      return of(JsonParser.parseReader(new JsonReader(new StringReader(json))));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | IndexOutOfBoundsException
        | NumberFormatException
        | ArithmeticException _) {
      throw NpyHeader.damaged();
    }
  }

  private static Dtype of(JsonElement description) throws IOException {
    if (!description.isJsonArray()) {
      return named(description.getAsString());
    }
    var fields = new ArrayList<Field>();
    long size = 0;
    for (JsonElement entry : items(description)) {
      JsonArray parts = entry.getAsJsonArray();
      List<String> names = items(parts.get(0)).stream().map(JsonElement::getAsString).toList();
      Dtype dtype = of(parts.get(1));
      for (JsonElement length : parts.size() > 2 ? items(parts.get(2)) : List.<JsonElement>of()) {
        dtype = repeated(dtype, Long.parseLong(length.getAsString().replace("L", "")));
      }
      if (!String.join("", names).isEmpty()) {
        fields.add(new Field(names, dtype, size));
      }
      size = Math.addExact(size, dtype.size());
    }
    return new Fields(fields, size);
  }

  /** A trailing comma reads as a null. */
  private static List<JsonElement> items(JsonElement list) {
    return list.isJsonArray()
        ? list.getAsJsonArray().asList().stream().filter(item -> !item.isJsonNull()).toList()
        : List.of(list);
  }

  private static Dtype repeated(Dtype dtype, long times) throws IOException {
    long size = Math.multiplyExact(dtype.size(), times);
    if (times < 0) {
      throw NpyHeader.damaged();
    }
    return switch (dtype) {
      case Numbers(var scalar, long count, boolean big) -> new Numbers(scalar, count * times, big);
      case Opaque _ -> new Opaque(size);
      case Repeated(Dtype element, long count) ->
          new Repeated(element, Math.multiplyExact(count, times));
      case Fields _ -> new Repeated(dtype, times);
    };
  }

  private static Dtype named(String name) throws IOException {
    Matcher type = Pattern.compile("([<>|=]?)(([a-zA-Z])(\\d{1,9}))").matcher(name);
    if (type.matches() && "VS".contains(type.group(3))) {
      return new Opaque(Long.parseLong(type.group(4)));
    }
    ScalarType scalar = type.matches() ? scalarNamed(type.group(2)) : null;
    if (scalar == null) {
      throw new IOException("its dtype '" + name + "' is not a number that OpenCL has");
    }
    return new Numbers(scalar, type.group(3).equals("c") ? 2 : 1, type.group(1).equals(">"));
  }

  private static @Nullable ScalarType scalarNamed(String name) {
    return switch (name) {
      case "b1" -> ScalarType.UCHAR;
      case "f2" -> ScalarType.HALF;
      case "f4", "c8" -> ScalarType.FLOAT;
      case "f8", "c16" -> ScalarType.DOUBLE;
      default ->
          name.matches("[iu][1248]")
              ? ScalarType.integer(name.charAt(1) - '0', name.charAt(0) == 'i')
              : null;
    };
  }
}
