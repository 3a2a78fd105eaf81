package cldb.dap;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;

/** A JSON object that is brief to write and to read. */
public record Json(JsonObject object) {
  private static final Gson GSON = new Gson();

  /** From names and values in turns. */
  public static Json of(Object... members) {
    return new Json(new JsonObject()).with(members);
  }

  public Json with(Object... members) {
    JsonObject copy = object.deepCopy();
    for (int i = 0; i < members.length; i += 2) {
      copy.add((String) members[i], tree(members[i + 1]));
    }
    return new Json(copy);
  }

  private static JsonElement tree(Object value) {
    return switch (value) {
      case Json json -> json.object;
      case Path path -> GSON.toJsonTree(path.toString());
      case List<?> list -> GSON.toJsonTree(list.stream().map(Json::tree).toList());
      default -> GSON.toJsonTree(value);
    };
  }

  public boolean has(String name) {
    return object.has(name) && !object.get(name).isJsonNull();
  }

  /** Empty when it is missing. */
  public String text(String name) {
    return has(name) ? object.get(name).getAsString() : "";
  }

  public int number(String name) {
    return object.get(name).getAsInt();
  }

  public boolean flag(String name) {
    return has(name) && object.get(name).getAsBoolean();
  }

  /** Empty when it is missing. */
  public Json get(String name) {
    return has(name) ? new Json(object.getAsJsonObject(name)) : of();
  }

  public List<Json> list(String name) {
    return object.getAsJsonArray(name).asList().stream()
        .map(entry -> new Json(entry.getAsJsonObject()))
        .toList();
  }

  @Override
  public String toString() {
    return object.toString();
  }
}
