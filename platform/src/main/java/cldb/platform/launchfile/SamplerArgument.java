package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.builtins.image.Sampler.Addressing;
import cldb.engine.builtins.image.Sampler.Filter;
import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** A sampler in a launch file. */
final class SamplerArgument {
  static final List<String> ATTRIBUTES = List.of("normalizedCoords", "addressing", "filter");
  static final Sampler DEFAULT = new Sampler(false, Addressing.CLAMP_TO_EDGE, Filter.NEAREST);

  private SamplerArgument() {}

  static Argument read(Attribute value) {
    value.allowOnly(ATTRIBUTES, "attribute");
    var sampler =
        new Sampler(
            value.optional("normalizedCoords").map(Attribute::flag).orElse(DEFAULT.normalized()),
            value
                .optional("addressing")
                .map(it -> it.choice(Addressing.values()))
                .orElse(DEFAULT.addressing()),
            value
                .optional("filter")
                .map(it -> it.choice(Filter.values()))
                .orElse(DEFAULT.filter()));
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return new Argument.Value(bytes.putInt(sampler.bits()).array());
  }

  static JsonObject write(Sampler sampler) {
    var json = new JsonObject();
    json.addProperty("normalizedCoords", sampler.normalized());
    json.addProperty("addressing", Attribute.nameOf(sampler.addressing()));
    json.addProperty("filter", Attribute.nameOf(sampler.filter()));
    return json;
  }
}
