package cldb.debugger.buffers;

import cldb.debugger.BufferContents;
import cldb.platform.data.Elements;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The condition of a search, rewritten as a kernel with a work-item for each element, so that it
 * needs no frame. Whatever it names in the frame or in the run becomes an argument.
 */
final class ElementCondition {
  private static final String USUAL_INDEX = "i";

  /** A name that is no member, function or part of a literal; then perhaps a dot and another. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w.']|->)([A-Za-z_]\\w*+(?:#\\d++)?)(?!\\s*\\()(\\.\\w+)?");

  private static final Pattern PLAIN_SUBSCRIPT = Pattern.compile("\\s*\\[\\s*([A-Za-z_]\\w*)\\s*]");

  private final BufferNames names;
  private final SequencedMap<String, BufferContents> inputs = new LinkedHashMap<>();
  private final StringBuilder rewritten = new StringBuilder();
  private final Map.Entry<String, BufferContents> searched;
  private @Nullable String index;

  ElementCondition(String text, BufferNames names) {
    this.names = names;
    Matcher name = NAME.matcher(text);
    while (index == null && name.find()) {
      Matcher subscript = PLAIN_SUBSCRIPT.matcher(text).region(name.end(), text.length());
      index = subscript.lookingAt() ? subscript.group(1) : null;
    }
    int done = 0;
    while (name.find(done)) {
      rewritten.append(text, done, name.start());
      boolean ofKernel = name.group(2) != null && names.run().find(name.group()).isPresent();
      done = ofKernel ? name.end() : name.end(1);
      rewritten.append(
          use(text.substring(name.start(), done), text.substring(done).stripLeading()));
    }
    rewritten.append(text, done, text.length());
    searched =
        inputs.entrySet().stream()
            .filter(input -> input.getValue().hasElements())
            .findFirst()
            .orElseThrow(() -> names.noBuffer("the condition names no buffer"));
  }

  /** The first buffer that it names. */
  String bufferName() {
    return searched.getKey();
  }

  Elements buffer() {
    return searched.getValue().elements();
  }

  /** What the kernel takes, after a byte for each element's result. */
  List<Elements> arguments() {
    return inputs.values().stream().map(BufferContents::elements).toList();
  }

  /** {@code test} is a format that makes a scalar of the condition. */
  String kernel(String test) {
    var types = new Typedefs();
    var parameters = new StringJoiner(", ").add("global uchar *cldb_met");
    inputs.forEach(
        (name, contents) ->
            parameters.add(
                "const global " + types.nameOf(contents.elements().type()) + " *" + spell(name)));
    return """
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    %s
    kernel void find(%s) {
      const long %s = get_global_id(0);
      if (%3$s < %d)
        if (%s) cldb_met[%3$s] = 1;
    }
    """
        .formatted(types.text(), parameters, index(), buffer().count(), test.formatted(rewritten));
  }

  private String use(String name, String rest) {
    Optional<BufferContents> found =
        name.equals(index())
            ? Optional.empty()
            : Optional.ofNullable(inputs.get(name)).or(() -> names.find(name));
    if (found.isEmpty()) {
      return name;
    }
    inputs.put(name, found.get());
    if (!found.get().hasElements()) {
      return spell(name) + "[0]";
    }
    return spell(name) + (rest.startsWith("[") || rest.startsWith("->") ? "" : "[" + index() + "]");
  }

  private String index() {
    return index == null ? USUAL_INDEX : index;
  }

  /** A name may be that of a macro, such as NAN, or hold a dot. */
  private static String spell(String name) {
    return name.replaceAll("\\W", "_") + "_";
  }
}
