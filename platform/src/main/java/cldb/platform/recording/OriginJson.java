package cldb.platform.recording;

import cldb.platform.log.Origin;
import com.google.gson.JsonObject;
import java.util.Arrays;

/**
 * The calls behind commands, in JSON. A call's number counts from the one before, so that the
 * rounds of a loop read the same.
 */
final class OriginJson {
  private final Stacks stacks = new Stacks();
  private long latestCall;

  JsonObject write(Origin origin) {
    var json = new JsonObject();
    json.addProperty("call", origin.call());
    if (origin.number() != 0) {
      json.addProperty("step", origin.number() - latestCall);
      latestCall = origin.number();
    }
    Origin.Queued queued = origin.queued();
    if (queued != null) {
      json.addProperty("queue", queued.queue());
      json.addProperty("inOrder", queued.inOrder());
      json.addProperty("blocking", queued.blocking());
      json.add(
          "waits",
          Fields.array(queued.waitList().stream().mapToLong(n -> origin.number() - n).toArray()));
    }
    return stacks.write(origin.stack(), json);
  }

  Origin read(Fields json) {
    long number = json.has("step") ? latestCall + json.number("step") : 0;
    latestCall = number == 0 ? latestCall : number;
    Origin.Queued queued =
        json.has("queue")
            ? new Origin.Queued(
                json.text("queue"),
                json.flag("inOrder"),
                Arrays.stream(json.numbers("waits")).mapToObj(back -> number - back).toList(),
                json.flag("blocking"))
            : null;
    return new Origin(json.text("call"), number, queued, stacks.read(json));
  }
}
