package cldb.platform.trace;

import cldb.platform.stack.HostStack;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One finished API call.
 *
 * @param number its place among all calls of the host, from 1
 * @param thread the system's id of the calling thread
 * @param parameters the specification's names of its parameters
 * @param values one for each parameter: a Long, a String (an object's id, decoded flags, text, an
 *     address, or "NULL"), or a List of these
 * @param result the error code by name, such as {@code CL_SUCCESS}
 * @param returned the id of the object, or the address, that the call made
 * @param stack where the host made the call
 */
public record TracedCall(
    long number,
    long process,
    long thread,
    String call,
    List<String> parameters,
    List<Object> values,
    String result,
    @Nullable String returned,
    long durationNs,
    HostStack stack) {

  /** The values by the names of their parameters, in order. */
  public Map<String, Object> args() {
    Map<String, Object> args = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      args.put(parameters.get(i), values.get(i));
    }
    return args;
  }

  /** Whether the call gave an error code. */
  public boolean failed() {
    return !result.equals("CL_SUCCESS");
  }

  /** The call on one line. */
  public String text() {
    StringJoiner args = new StringJoiner(", ", call + "(", ")");
    args().forEach((name, value) -> args.add(name + "=" + value.toString().replace("\n", "\\n")));
    String outcome = returned == null || failed() ? result : returned;
    return "#"
        + number
        + " "
        + args
        + " = "
        + outcome
        + " ("
        + durationNs / 1000
        + " us)"
        + stack.place().map(at -> " at " + at).orElse("");
  }
}
