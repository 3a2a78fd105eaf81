package cldb.platform.recording;

import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A host's stacks in JSON. Each is spelled out the first time, and then named by its number. */
final class Stacks {
  private final Map<HostStack, Integer> numbers = new HashMap<>();
  private final List<HostStack> stacks = new ArrayList<>();

  /** Adds the stack to an object, and returns that. */
  JsonObject write(HostStack stack, JsonObject json) {
    Integer known = numbers.putIfAbsent(stack, numbers.size());
    if (known == null) {
      json.add("frames", frames(stack));
    } else {
      json.addProperty("stack", known);
    }
    return json;
  }

  HostStack read(Fields json) {
    if (json.has("stack")) {
      return stacks.get((int) json.number("stack", 0, stacks.size() - 1L));
    }
    stacks.add(HostStack.of(json.objects("frames").stream().map(Stacks::frame).toList()));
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
