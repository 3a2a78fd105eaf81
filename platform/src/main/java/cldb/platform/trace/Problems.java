package cldb.platform.trace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The problems of a host, each once for a line, with a count. Safe for any thread. */
public final class Problems {
  /** How many different problems are kept. Later ones count as repeats of their call's error. */
  static final int CAPACITY = 1000;

  private final Map<String, Problem> problems = new LinkedHashMap<>();

  /** Notes one occurrence, and returns it with the count so far. */
  public synchronized Problem add(Problem problem) {
    String key = problem.message() + problem.stack().place().orElse("");
    if (problems.size() >= CAPACITY && !problems.containsKey(key)) {
      key = problem.call() + problem.result();
    }
    long count =
        problems.merge(key, problem, (first, _) -> counted(first, first.count() + 1)).count();
    return counted(problem, count);
  }

  /** The problems in the order of their first occurrence. */
  public synchronized List<Problem> list() {
    return List.copyOf(problems.values());
  }

  private static Problem counted(Problem p, long count) {
    return new Problem(
        p.kind(),
        p.call(),
        p.callNumber(),
        p.thread(),
        p.result(),
        p.explanation(),
        p.stack(),
        count);
  }
}
