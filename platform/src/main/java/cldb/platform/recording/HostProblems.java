package cldb.platform.recording;

import cldb.platform.trace.Problem;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;

/** A host's mistakes in JSON. Most show only with the host at hand, so they are kept as found. */
final class HostProblems {
  private final Stacks stacks = new Stacks();

  JsonObject write(Problem problem) {
    JsonObject json = MemoryCommands.line("problem");
    json.addProperty("kind", Fields.spell(problem.kind()));
    json.addProperty("call", problem.call());
    json.addProperty("callNumber", problem.callNumber());
    json.addProperty("thread", problem.thread());
    json.addProperty("result", problem.result());
    json.addProperty("explanation", problem.explanation());
    var places = new JsonArray();
    problem.stacks().forEach(stack -> places.add(stacks.write(stack, new JsonObject())));
    json.add("places", places);
    var kernels = new JsonArray();
    problem.kernels().forEach(kernels::add);
    json.add("kernels", kernels);
    json.addProperty("count", problem.count());
    return json;
  }

  Problem read(Fields json) {
    return new Problem(
        json.constant("kind", Problem.Kind.class),
        json.text("call"),
        json.number("callNumber"),
        json.number("thread"),
        json.text("result"),
        json.text("explanation"),
        json.objects("places").stream().map(stacks::read).toList(),
        json.texts("kernels"),
        json.number("count", 1, Long.MAX_VALUE));
  }
}
