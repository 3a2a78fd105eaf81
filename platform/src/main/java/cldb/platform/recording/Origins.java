package cldb.platform.recording;

import cldb.platform.log.Origin;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls behind commands, in JSON. A stack is spelled out the first time, and then named by its
 * number. A call's number counts from the one before, so that the rounds of a loop read the same.
 */
final class Origins {
  private final Map<HostStack, Integer> numbers = new HashMap<>();
  private final List<HostStack> stacks = new ArrayList<>();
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
    Integer known = numbers.putIfAbsent(origin.stack(), numbers.size());
    if (known == null) {
      json.add("frames", frames(origin.stack()));
    } else {
      json.addProperty("stack", known);
    }
    return json;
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
    return new Origin(json.text("call"), number, queued, stack(json));
  }

  private HostStack stack(Fields json) {
    if (json.has("stack")) {
      return stacks.get((int) json.number("stack", 0, stacks.size() - 1L));
    }
    stacks.add(HostStack.of(json.objects("frames").stream().map(Origins::frame).toList()));
    return stacks.getLast();
  }

  private static JsonArray frames(HostStack stack) {
    var frames = new JsonArray();
    for (HostFrame frame : stack.frames()) {
      var json = new JsonObject();
      json.addProperty("function", frame.function());
      json.addProperty("library", frame.library());
      json.addProperty("file", frame.file());
      json.addProperty("line", Math.max(0, frame.line()));
      json.addProperty("owner", Fields.spell(frame.owner()));
      frames.add(json);
    }
    return frames;
  }

  private static HostFrame frame(Fields json) {
    return new HostFrame(
        json.text("function"),
        json.text("library"),
        json.text("file"),
        json.integer("line", 0),
        json.constant("owner", HostFrame.Owner.class));
  }
}
