package cldb.platform.launchfile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Where attributes came from: names their place in errors, and anchors their relative paths. */
final class JsonDocument {
  /** Far above a struct of arrays of structs in a buffer's values, and safe for the stack. */
  private static final int MAX_NESTING = 64;

  /** JSON as editors accept it. */
  private static final JsonFactory DIALECT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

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
    try (JsonParser parser = DIALECT.createParser(text)) {
      return new Attribute(document, "", document.readAll(parser));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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

  private JsonElement readAll(JsonParser parser) throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw errorAt(parser.currentLocation(), "this is not valid JSON: the file ends too early");
      }
      JsonElement root = read(parser, "", 0);
      if (parser.nextToken() != null) {
        throw errorAt(parser.currentTokenLocation(), "there is more after the closing brace");
      }
      return root;
    } catch (StreamConstraintsException _) {
      throw errorAt(parser.currentTokenLocation(), "this name, number or text is too long");
    } catch (JsonProcessingException e) {
      throw errorAt(
          Objects.requireNonNullElse(e.getLocation(), parser.currentLocation()),
          parser.getParsingContext().inRoot() && parser.hasCurrentToken()
              ? "there is more after the closing brace"
              : "this is not valid JSON: " + syntaxHint(e.getOriginalMessage()));
    }
  }

  private JsonElement read(JsonParser parser, String path, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw errorAt(
          parser.currentTokenLocation(), "values are nested more than " + MAX_NESTING + " deep");
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser, path, depth);
      case START_ARRAY -> readArray(parser, path, depth);
      case VALUE_STRING -> new JsonPrimitive(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> new JsonPrimitive(parser.getBooleanValue());
      // A number keeps its digits until its type is known.
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          com.google.gson.JsonParser.parseString(parser.getText());
      default -> JsonNull.INSTANCE;
    };
  }

  private JsonObject readObject(JsonParser parser, String path, int depth) throws IOException {
    var object = new JsonObject();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (object.has(key)) {
        throw errorAt(parser.currentTokenLocation(), "\"" + key + "\" is given twice");
      }
      String member = Attribute.memberPath(path, key);
      positions.put(member, position(parser.currentTokenLocation()));
      parser.nextToken();
      object.add(key, read(parser, member, depth + 1));
    }
    return object;
  }

  private JsonArray readArray(JsonParser parser, String path, int depth) throws IOException {
    var array = new JsonArray();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(read(parser, path + "[" + array.size() + "]", depth + 1));
    }
    return array;
  }

  private LaunchFileException errorAt(JsonLocation place, String problem) {
    return new LaunchFileException(name + ":" + position(place), problem);
  }

  private static String position(JsonLocation place) {
    return place.getLineNr() + ":" + Math.max(1, place.getColumnNr());
  }

  /** Jackson's messages speak of its own API. */
  private static String syntaxHint(String message) {
    if (message.contains("end-of-input")) {
      return "the file ends too early";
    } else if (message.contains("Object entries") || message.contains("expected '}'")) {
      return "expected ',' or '}'";
    } else if (message.contains("Array entries") || message.contains("expected ']'")) {
      return "expected ',' or ']'";
    } else if (message.contains("colon")) {
      return "expected ':'";
    } else if (message.contains("Illegal unquoted character")) {
      return "a string lacks its closing quote";
    } else if (message.contains("escape")) {
      return "a backslash in a string must be doubled";
    }
    return "expected a number, or a name or text in straight double quotes, such as \"nan\"";
  }
}
