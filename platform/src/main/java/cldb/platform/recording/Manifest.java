package cldb.platform.recording;

import cldb.platform.report.Version;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * What holds for a whole recording.
 *
 * @param device the name of the real device, or null if the run had none
 */
public record Manifest(@Nullable String device) {
  static final int VERSION = 2;

  String text() {
    var json = new JsonObject();
    json.addProperty("version", VERSION);
    json.addProperty("recordedBy", "cldb " + Version.current());
    json.addProperty("device", device);

    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
  }

  static Manifest of(Fields fields) {
    return new Manifest(fields.optionalText("device").orElse(null));
  }
}
