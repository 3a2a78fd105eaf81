package cldb.platform.trace;

import cldb.platform.stack.HostStack;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One live OpenCL object at one moment.
 *
 * @param id its name in the trace and in problems, such as {@code buffer#3} or {@code
 *     kernel#2(render)}
 * @param kind platform, device, context, queue, buffer, image, sampler, program, kernel or event
 * @param parent the id of the object that it is shown under
 * @param references the count that the host holds
 * @param creation null for the platform and the device
 * @param properties what describes it, in order; for a kernel, its arguments by their declarations
 * @param source a program's text
 */
public record ObjectView(
    String id,
    String kind,
    @Nullable String parent,
    long process,
    int references,
    @Nullable Creation creation,
    Map<String, String> properties,
    @Nullable String source) {
  /** The call that made an object, with its {@link TracedCall#number}. */
  public record Creation(String call, long number, HostStack stack) {}

  /** Puts the objects under each one straight after it. Parents must come before their children. */
  public static List<ObjectView> inTreeOrder(List<ObjectView> objects) {
    List<ObjectView> roots = new ArrayList<>();
    Map<@Nullable String, List<ObjectView>> children = new HashMap<>();
    for (ObjectView object : objects) {
      children.getOrDefault(object.parent(), roots).add(object);
      children.putIfAbsent(object.id(), new ArrayList<>());
    }
    List<ObjectView> ordered = new ArrayList<>();
    Deque<ObjectView> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      ObjectView object = waiting.pop();
      ordered.add(object);
      children.getOrDefault(object.id(), List.of()).reversed().forEach(waiting::push);
      children.remove(object.id());
    }
    return ordered;
  }

  /** The object on one line. */
  public String text() {
    StringJoiner text = new StringJoiner(", ", id + ": ", "");
    text.add(references + (references == 1 ? " reference" : " references"));
    properties.forEach((name, value) -> text.add(name + " = " + value));
    if (creation != null) {
      text.add("made by = %s (call %d)".formatted(creation.call(), creation.number()));
      creation.stack().place().ifPresent(place -> text.add("made at = " + place));
    }
    return text.toString();
  }
}
