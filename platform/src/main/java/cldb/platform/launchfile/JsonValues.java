package cldb.platform.launchfile;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import cldb.frontend.types.EnumType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.data.Member;
import cldb.platform.data.Scalars;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;

/** Values of OpenCL C as launch files write them. */
final class JsonValues {
  /** Starts a string of hexadecimal digits, which can stand for a value of any type. */
  static final String BYTES = "bytes:";

  private JsonValues() {}

  /** Stores a value in zeroed memory. Fields that it does not name stay zero. */
  static void store(Attribute value, Type type, MemorySegment memory, long offset) {
    if (isBytes(value)) {
      storeBytes(value, type, memory, offset);
    } else if (Member.isNumber(type)) {
      Scalars.store(Member.scalarOf(type), memory, offset, bits(value, type));
    } else if (type instanceof StructType struct) {
      storeFields(value, struct, memory, offset);
    } else {
      List<Member> members = Member.of(type);
      boolean isArray = value.json().isJsonArray();
      if (value.json().isJsonObject() || (isArray && value.elements().size() != members.size())) {
        throw value.expected("an array of " + members.size() + " for " + type);
      }
      for (int i = 0; i < members.size(); i++) {
        Member member = members.get(i);
        Attribute part = isArray ? value.elements().get(i) : value;
        store(part, member.type(), memory, offset + member.offset());
      }
    }
  }

  static boolean isBytes(Attribute value) {
    return value.isText() && value.text().startsWith(BYTES);
  }

  /** Returns the bits of a number, or of an enumerator given by its name. */
  static long bits(Attribute value, Type type) {
    if (type instanceof EnumType enumeration
        && value.isText()
        && Numerals.integer(value.text()).isEmpty()) {
      var known = enumeration.enumerators();
      return known.stream()
          .filter(enumerator -> enumerator.name().equals(value.text()))
          .findFirst()
          .orElseThrow(
              () ->
                  value.unknown(
                      "enumerator",
                      value.text(),
                      known.stream().map(EnumType.Enumerator::name).toList()))
          .value();
    }
    ScalarType scalar = Member.scalarOf(type);
    String numeral = value.json().isJsonPrimitive() ? value.numeral() : "";
    return Numerals.bits(numeral, scalar)
        .orElseThrow(() -> value.expected(Numerals.describe(scalar)));
  }

  /** Writes a value so that {@link #store} gives the same bytes, legibly where that is possible. */
  static JsonElement exactly(Type type, byte[] bytes) {
    JsonElement legible = toJson(type, MemorySegment.ofArray(bytes), 0);
    byte[] again = new byte[bytes.length];
    store(JsonDocument.of(legible), type, MemorySegment.ofArray(again), 0);
    return Arrays.equals(bytes, again)
        ? legible
        : new JsonPrimitive(BYTES + HexFormat.of().formatHex(bytes));
  }

  private static JsonElement toJson(Type type, MemorySegment memory, long offset) {
    if (Member.isNumber(type)) {
      ScalarType scalar = Member.scalarOf(type);
      long bits = Scalars.load(scalar, memory, offset);
      String text = Scalars.text(scalar, bits);
      return Double.isFinite(Scalars.toReal(scalar, bits))
          ? JsonParser.parseString(text)
          : new JsonPrimitive(text);
    }
    var fields = new JsonObject();
    var elements = new JsonArray();
    for (Member member : Member.of(type)) {
      JsonElement part = toJson(member.type(), memory, offset + member.offset());
      if (type instanceof StructType) {
        fields.add(member.selector().substring(1), part);
      } else {
        elements.add(part);
      }
    }
    return type instanceof StructType ? fields : elements;
  }

  private static void storeBytes(Attribute value, Type type, MemorySegment memory, long offset) {
    String digits = value.text().substring(BYTES.length()).replace(" ", "");
    if (digits.length() != 2 * type.size() || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw value.expected(2 * type.size() + " hexadecimal digits for " + type);
    }
    byte[] bytes = HexFormat.of().parseHex(digits);
    MemorySegment.copy(bytes, 0, memory, JAVA_BYTE, offset, bytes.length);
  }

  private static void storeFields(
      Attribute value, StructType struct, MemorySegment memory, long offset) {
    var fields = new LinkedHashMap<String, Member>();
    Member.named(struct).forEach(field -> fields.put(field.selector().substring(1), field));
    if (!value.json().isJsonObject()) {
      throw value.expected(
          "an object with the fields of "
              + struct
              + " ("
              + String.join(", ", fields.keySet())
              + ")");
    }
    value
        .members()
        .forEach(
            (name, part) -> {
              Member field = fields.get(name);
              if (field == null) {
                throw part.unknown("field", name, fields.keySet());
              }
              store(part, field.type(), memory, offset + field.offset());
            });
  }
}
