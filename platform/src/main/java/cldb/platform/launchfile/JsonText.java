package cldb.platform.launchfile;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.StringJoiner;

/** Lays a launch file out as people do, with a line for each attribute and each argument. */
final class JsonText {
  private static final Gson ONE_LINE =
      new GsonBuilder()
          .setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true))
          .disableHtmlEscaping()
          .serializeNulls()
          .create();

  private JsonText() {}

  static String inline(JsonElement value) {
    return ONE_LINE.toJson(value);
  }

  static String of(JsonObject launch) {
    return lines(launch, "") + "\n";
  }

  private static String lines(JsonObject object, String indent) {
    var lines = new StringJoiner(",\n", "{\n", "\n" + indent + "}").setEmptyValue("{}");
    object
        .asMap()
        .forEach(
            (key, value) ->
                lines.add(
                    indent
                        + "  "
                        + inline(new JsonPrimitive(key))
                        + ": "
                        + (indent.isEmpty() && value instanceof JsonObject inner
                            ? lines(inner, "  ")
                            : inline(value))));
    return lines.toString();
  }
}
