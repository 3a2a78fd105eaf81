package cldb.debugger;

import cldb.engine.fault.WorkItemId;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Reads global ids as users write them. */
public final class WorkItems {
  private WorkItems() {}

  /** Reads {@code X[,Y[,Z]]}, with or without parentheses. */
  public static WorkItemId parse(String text) {
    String bare = text.strip().replaceFirst("^@?\\((.*)\\)$", "$1").strip();
    if (!bare.matches("\\d{1,18}([\\s,]+\\d{1,18}){0,2}")) {
      throw new DebugException("'" + text.strip() + "' is not a global id; write X[,Y[,Z]]");
    }
    long[] given =
        Pattern.compile("[\\s,]+").splitAsStream(bare).mapToLong(Long::parseLong).toArray();
    long[] all = Arrays.copyOf(given, 3);
    return new WorkItemId(all[0], all[1], all[2]);
  }
}
