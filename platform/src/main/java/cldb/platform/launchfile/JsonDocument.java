package cldb.platform.launchfile;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where attributes came from: names their place in errors, and anchors their relative paths. */
final class JsonDocument {
  /** Far above a struct of arrays of structs in a buffer's values, and safe for the stack. */
  static final int MAX_NESTING = 64;

  /** Gson gives its position only as text. */
  private static final Pattern POSITION = Pattern.compile(" at line (\\d+) column (\\d+)");

  private final String name;
  private final Path directory;
  private final Map<String, String> positions = new HashMap<>();

  private JsonDocument(String name, Path directory) {
    this.name = name;
    this.directory = directory;
  }

  /** Wraps JSON that came from no file. */
  static Attribute of(JsonElement root, String name, Path directory) {
    return new Attribute(new JsonDocument(name, directory), "", root);
  }

  /** Wraps a value that cldb made itself. */
  static Attribute of(JsonElement root) {
    return of(root, "", Path.of(""));
  }

  static Attribute parse(String text, Path file) {
    var document = new JsonDocument(file.toString(), InputFiles.directoryOf(file));
    var reader = new JsonReader(new StringReader(JsonComments.blankOut(text)));
    reader.setStrictness(Strictness.STRICT);
    try {
      JsonElement root = document.read(reader, "", 0);
      if (reader.peek() != JsonToken.END_DOCUMENT) {
        throw document.errorAt(reader, "there is more after the closing brace");
      }
      return new Attribute(document, "", root);
    } catch (IOException | JsonParseException e) {
      throw document.errorAt(reader, "this is not valid JSON: " + syntaxHint(e));
    }
  }

  Path directory() {
    return directory;
  }

  /** Returns the position of an attribute, or of the nearest one around it that has a name. */
  String placeOf(String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('[', end - 1)) {
      String position = positions.get(path.substring(0, end));
      if (position != null) {
        return name + ":" + position;
      }
    }
    return name;
  }

  private JsonElement read(JsonReader reader, String path, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw errorAt(reader, "values are nested more than " + MAX_NESTING + " deep");
    }
    return switch (reader.peek()) {
      case BEGIN_OBJECT -> readObject(reader, path, depth);
      case BEGIN_ARRAY -> readArray(reader, path, depth);
      default -> JsonParser.parseReader(reader);
    };
  }

  private JsonObject readObject(JsonReader reader, String path, int depth) throws IOException {
    var object = new JsonObject();
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      if (object.has(key)) {
        throw errorAt(reader, "\"" + key + "\" is given twice");
      }
      String member = Attribute.memberPath(path, key);
      positions.put(member, position(reader, key.length() + 2));
      object.add(key, read(reader, member, depth + 1));
    }
    reader.endObject();
    return object;
  }

  private JsonArray readArray(JsonReader reader, String path, int depth) throws IOException {
    var array = new JsonArray();
    reader.beginArray();
    while (reader.hasNext()) {
      array.add(read(reader, path + "[" + array.size() + "]", depth + 1));
    }
    reader.endArray();
    return array;
  }

  private LaunchFileException errorAt(JsonReader reader, String problem) {
    return new LaunchFileException(name + ":" + position(reader, 1), problem);
  }

  private static String position(JsonReader reader, int columnsBack) {
    Matcher found = POSITION.matcher(reader.toString());
    return found.find()
        ? found.group(1) + ":" + Math.max(1, Integer.parseInt(found.group(2)) - columnsBack)
        : "1:1";
  }

  /** Gson's messages speak of its own API. */
  private static String syntaxHint(Exception failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    if (failure instanceof EOFException) {
      return "the file ends too early";
    } else if (message.contains("Unterminated object")) {
      return "expected ',' or '}'";
    } else if (message.contains("Unterminated array")) {
      return "expected ',' or ']'";
    } else if (message.contains("Expected ':'")) {
      return "expected ':'";
    } else if (message.contains("escape sequence") || message.contains("Unicode escape")) {
      return "a backslash in a string must be doubled";
    } else if (message.contains("Unterminated string") || message.contains("control characters")) {
      return "a string lacks its closing quote";
    }
    return "expected a number, or a name or text in straight double quotes, such as \"nan\"";
  }
}
