package cldb.platform.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The environment as the user had it. Whatever starts cldb's JVM changes a few variables for its
 * sake, and keeps each in {@code CLDB_WAS_NAME}: as {@code =VALUE}, or empty if it was not set.
 */
public final class UsersEnvironment {
  /** What every JVM reads. They are meant for a Java host, and never for a JVM of cldb's. */
  public static final List<String> JAVA_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final String KEPT = "CLDB_WAS_";

  private UsersEnvironment() {}

  /** The same changes, for a JVM of cldb's that someone else starts. Empty stands for not set. */
  public static Map<String, String> changes() {
    var changes = new HashMap<String, String>();
    for (String key : System.getenv().keySet()) {
      if (key.startsWith(KEPT)) {
        String name = key.substring(KEPT.length());
        changes.put(key, System.getenv(key));
        changes.put(name, System.getenv().getOrDefault(name, ""));
      }
    }
    return changes;
  }

  /** Undoes those changes in a copy of this process's environment. */
  public static void restore(Map<String, String> environment) {
    for (String key : List.copyOf(environment.keySet())) {
      if (key.startsWith(KEPT)) {
        String kept = environment.remove(key);
        String name = key.substring(KEPT.length());
        if (kept == null || kept.isEmpty()) {
          environment.remove(name);
        } else {
          environment.put(name, kept.substring(1));
        }
      }
    }
  }
}
