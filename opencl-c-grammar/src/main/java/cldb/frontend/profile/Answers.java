package cldb.frontend.profile;

import java.util.List;
import java.util.Map;

/**
 * What a device tells a host, by the query's name, such as {@code CL_DEVICE_LOCAL_MEM_SIZE}. A
 * query that is not here gets the answer of cldb's own device.
 */
public record Answers(Map<String, String> texts, Map<String, List<Long>> numbers) {
  public static final String NON_UNIFORM_GROUPS = "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT";

  static final Answers NONE = new Answers(Map.of(), Map.of());

  /** The answer to a query that gives one number. */
  public long number(String query, long otherwise) {
    List<Long> given = numbers.get(query);
    return given == null ? otherwise : given.getFirst();
  }
}
