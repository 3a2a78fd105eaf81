package cldb.platform.launchfile;

import cldb.frontend.source.Spelling;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows its place. Each accessor returns the value in one form, or throws an
 * error that says where it is and what was expected.
 *
 * @param path as the user would write it, such as {@code kernelArgs.src.values[3]}
 */
record Attribute(JsonDocument document, String path, JsonElement json) {
  private static final int MAX_QUOTED_CHARACTERS = 40;

  static String memberPath(String path, String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  LaunchFileException error(String problem) {
    return new LaunchFileException(
        document.placeOf(path), path.isEmpty() ? problem : path + ": " + problem);
  }

  LaunchFileException expected(String what) {
    String found = json.toString();
    if (json.isJsonObject()) {
      found = "an object";
    } else if (json.isJsonArray()) {
      found = "an array of " + json.getAsJsonArray().size();
    } else if (found.length() > MAX_QUOTED_CHARACTERS) {
      found = found.substring(0, MAX_QUOTED_CHARACTERS) + "...";
    }
    return error("expected " + what + ", but found " + found);
  }

  boolean isText() {
    return json instanceof JsonPrimitive value && value.isString();
  }

  Map<String, Attribute> members() {
    if (!json.isJsonObject()) {
      throw expected("an object");
    }
    var members = new LinkedHashMap<String, Attribute>();
    json.getAsJsonObject()
        .asMap()
        .forEach(
            (key, value) ->
                members.put(key, new Attribute(document, memberPath(path, key), value)));
    return members;
  }

  @Nullable Attribute member(String key) {
    JsonElement value = json.isJsonObject() ? json.getAsJsonObject().get(key) : null;
    return value == null ? null : new Attribute(document, memberPath(path, key), value);
  }

  Optional<Attribute> optional(String key) {
    return Optional.ofNullable(member(key));
  }

  /** Returns the name of the one member that is there, among those that exclude each other. */
  Optional<String> oneOf(List<String> keys) {
    List<String> given = keys.stream().filter(key -> member(key) != null).toList();
    if (given.size() > 1) {
      throw error("give either \"" + given.get(0) + "\" or \"" + given.get(1) + "\", not both");
    }
    return given.stream().findFirst();
  }

  /** Finds a constant by its name in any letter case, after an optional {@code CL_} prefix. */
  <E extends Enum<E>> E choice(E[] constants) {
    String name = plainChoice(text());
    for (E constant : constants) {
      if (nameOf(constant).equals(name)) {
        return constant;
      }
    }
    throw unknown("value", text(), Arrays.stream(constants).map(Attribute::nameOf).toList());
  }

  static String plainChoice(String written) {
    return written.toLowerCase(Locale.ROOT).replaceFirst("^clk?_(address_|filter_)?", "");
  }

  static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Refuses any member but the known ones; {@code what} is "attribute", "field" or the like. */
  void allowOnly(Collection<String> known, String what) {
    members()
        .forEach(
            (key, member) -> {
              if (!known.contains(key)) {
                throw member.unknown(what, key, known);
              }
            });
  }

  static String describeUnknown(String what, String word, Collection<String> known) {
    String advice = Spelling.suggestion(word, known);
    if (advice.isEmpty() && !known.isEmpty()) {
      advice = "; expected one of " + String.join(", ", known);
    }
    return "unknown " + what + " '" + word + "'" + advice;
  }

  LaunchFileException unknown(String what, String word, Collection<String> known) {
    String problem = describeUnknown(what, word, known);
    // At the top level, the path would only repeat a word of the message.
    return path.equals(word) || path.equals(what)
        ? new LaunchFileException(document.placeOf(path), problem)
        : error(problem);
  }

  /** Returns an array's elements, or anything else as the only element. */
  List<Attribute> elements() {
    if (!json.isJsonArray()) {
      return List.of(this);
    }
    return new AbstractList<>() {
      @Override
      public Attribute get(int i) {
        return new Attribute(document, path + "[" + i + "]", json.getAsJsonArray().get(i));
      }

      @Override
      public int size() {
        return json.getAsJsonArray().size();
      }
    };
  }

  String text() {
    if (!isText()) {
      throw expected("text");
    }
    return json.getAsString();
  }

  boolean flag() {
    if (json instanceof JsonPrimitive value && value.isBoolean()) {
      return value.getAsBoolean();
    }
    throw expected("true or false");
  }

  /** Returns a number as it was written. Text is let through, for "0xFF" and "nan". */
  String numeral() {
    if (json instanceof JsonPrimitive value) {
      return value.isBoolean() ? (value.getAsBoolean() ? "1" : "0") : value.getAsString();
    }
    throw expected("a number");
  }

  long integer(long least) {
    return Numerals.integer(numeral())
        .filter(value -> value.bitLength() < Long.SIZE && value.longValue() >= least)
        .orElseThrow(() -> expected("a whole number, " + least + " or more"))
        .longValue();
  }

  /** Resolves a path against the folder of the document. Either slash separates folders. */
  Path file() {
    if (text().isBlank()) {
      throw expected("a file's name");
    }
    if (text().chars().anyMatch(Character::isISOControl)) {
      throw error("a backslash in a path must be doubled, or be a slash");
    }
    try {
      return document.directory().resolve(text().replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw error("this is not a file's name: " + e.getReason());
    }
  }
}
