package cldb.platform.launchfile;

import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.platform.capabilities.ProfileQuery;
import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.List;

/** Writes a whole profile, so that it means the same when a vendor's profile has changed. */
public final class ProfileWriter {
  private ProfileWriter() {}

  /** The text that {@link ProfileFile#read} turns into an equal profile. */
  public static String text(Profile profile) {
    Dialect dialect = profile.dialect();
    var json = new JsonObject();
    json.addProperty("version", ProfileFile.VERSION);
    json.addProperty("name", profile.name());
    json.addProperty("subGroupSize", profile.subGroupSize());
    json.addProperty("lockstep", profile.lockstep());
    profile.chaos().ifPresent(seed -> json.addProperty("chaos", seed));
    json.add("arithmetic", arithmetic(dialect.arithmetic()));
    json.addProperty("standard", dialect.standard());
    json.add("extensions", array(dialect.stated()));
    var macros = new JsonObject();
    dialect.macros().forEach(macros::addProperty);
    dialect.absentMacros().forEach(name -> macros.add(name, JsonNull.INSTANCE));
    json.add("macros", macros);
    json.addProperty("assembly", Attribute.nameOf(dialect.assembly()));
    json.add("buildOptions", array(dialect.buildOptions()));
    json.add("answers", answers(profile));
    return JsonText.of(json);
  }

  /** Whether a file that names no profile means this one. */
  public static boolean isOwn(Profile profile) {
    return text(profile).equals(text(Profile.OWN));
  }

  private static JsonObject arithmetic(DeviceArithmetic arithmetic) {
    var json = new JsonObject();
    json.addProperty("fusing", Attribute.nameOf(arithmetic.fusing()));
    json.addProperty("narrowed", Attribute.nameOf(arithmetic.narrowed()));
    json.addProperty("outOfRange", Attribute.nameOf(arithmetic.outOfRange()));
    json.addProperty("zeroDivisor", Attribute.nameOf(arithmetic.zeroDivisor()));
    return json;
  }

  private static JsonObject answers(Profile profile) {
    var json = new JsonObject();
    for (ProfileQuery query : ProfileQuery.ALL.values()) {
      String text = profile.answers().texts().get(query.name());
      List<Long> numbers = profile.answers().numbers().get(query.name());
      if (text != null) {
        json.addProperty(query.name(), text);
      } else if (numbers != null && query.form().isList()) {
        json.add(query.name(), LaunchWriter.array(numbers));
      } else if (numbers != null) {
        json.addProperty(query.name(), numbers.getFirst());
      }
    }
    return json;
  }

  private static JsonArray array(List<String> words) {
    var array = new JsonArray();
    words.forEach(array::add);
    return array;
  }
}
