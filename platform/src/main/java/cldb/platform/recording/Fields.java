package cldb.platform.recording;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members of a JSON object. One that is missing or of the wrong kind is {@link Damage}. */
record Fields(JsonObject json) {
  static Fields parse(String text) {
    try {
      if (JsonParser.parseString(text) instanceof JsonObject json) {
        return new Fields(json);
      }
    } catch (JsonParseException _) {
      // The parser's own words are about Java.
    }
    throw new Damage("a JSON object was expected");
  }

  /** A constant as it is written. */
  static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static JsonArray array(long... numbers) {
    var array = new JsonArray(numbers.length);
    for (long number : numbers) {
      array.add(number);
    }
    return array;
  }

  boolean has(String name) {
    return json.has(name);
  }

  String text(String name) {
    return text(json.get(name), name);
  }

  private static String text(@Nullable JsonElement given, String name) {
    if (given instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw wrong(name);
  }

  List<String> texts(String name) {
    return elements(name).stream().map(element -> text(element, name)).toList();
  }

  Optional<String> optionalText(String name) {
    return has(name) ? Optional.of(text(name)) : Optional.empty();
  }

  /** False if it is absent. */
  boolean flag(String name) {
    return json.get(name) instanceof JsonPrimitive value && value.getAsBoolean();
  }

  long number(String name) {
    return number(json.get(name), name);
  }

  long number(String name, long least, long most) {
    long number = number(name);
    if (number < least || number > most) {
      throw wrong(name);
    }
    return number;
  }

  private static long number(@Nullable JsonElement given, String name) {
    try {
      if (given instanceof JsonPrimitive value && value.isNumber()) {
        return Long.parseLong(value.getAsString());
      }
    } catch (NumberFormatException _) {
      // A fraction, or too large.
    }
    throw wrong(name);
  }

  int integer(String name, int least) {
    return (int) number(name, least, Integer.MAX_VALUE);
  }

  long[] numbers(String name) {
    return elements(name).stream().mapToLong(element -> number(element, name)).toArray();
  }

  byte[] bytes(String name) {
    try {
      return HexFormat.of().parseHex(text(name));
    } catch (IllegalArgumentException _) {
      throw wrong(name);
    }
  }

  <E extends Enum<E>> E constant(String name, Class<E> type) {
    String word = text(name);
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> constant.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> wrong(name));
  }

  Fields object(String name) {
    return object(json.get(name), name);
  }

  private static Fields object(@Nullable JsonElement given, String name) {
    if (given instanceof JsonObject object) {
      return new Fields(object);
    }
    throw wrong(name);
  }

  List<Fields> objects(String name) {
    return elements(name).stream().map(element -> object(element, name)).toList();
  }

  private List<JsonElement> elements(String name) {
    if (json.get(name) instanceof JsonArray array) {
      return array.asList();
    }
    throw wrong(name);
  }

  static Damage wrong(String name) {
    return new Damage("'" + name + "' is missing or wrong");
  }
}
