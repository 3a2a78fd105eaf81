package cldb.debugger.breakpoint;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which hits of a launch stop: every {@code step}th from {@code first} to {@code last}. */
record HitRule(long first, long last, long step) implements LongPredicate {
  private static final Pattern FORM = Pattern.compile("(>=|>|%|==|=)?\\s*(\\d{1,18})");

  /** Null when every hit stops, so that none need be counted. */
  static @Nullable HitRule of(BreakpointRequest request) {
    boolean once = request.mode() == BreakpointRequest.Mode.ONCE_PER_LAUNCH;
    if (request.hitCondition().isBlank()) {
      return once ? new HitRule(1, 1, 1) : null;
    }
    HitRule rule = parse(request.hitCondition().strip());
    return once ? new HitRule(rule.first, rule.first, 1) : rule;
  }

  private static HitRule parse(String text) {
    Matcher form = FORM.matcher(text);
    if (form.matches()) {
      long n = Long.parseLong(form.group(2));
      HitRule rule =
          switch (Objects.requireNonNullElse(form.group(1), "=")) {
            case ">" -> new HitRule(n + 1, Long.MAX_VALUE, 1);
            case ">=" -> new HitRule(n, Long.MAX_VALUE, 1);
            case "%" -> new HitRule(n, Long.MAX_VALUE, n);
            default -> new HitRule(n, n, 1);
          };
      if (rule.first > 0) {
        return rule;
      }
    }
    throw new DebugException(
        "the hit condition '" + text + "' is not N, >N or %N; hits count from 1");
  }

  @Override
  public boolean test(long hit) {
    return hit >= first && hit <= last && hit % step == 0;
  }
}
