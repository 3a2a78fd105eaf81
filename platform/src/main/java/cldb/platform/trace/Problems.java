package cldb.platform.trace;

import cldb.platform.stack.HostStack;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The problems of a host, each once, with a count. Safe for any thread. */
public final class Problems {
  /** How many different problems are kept. Later ones count as repeats of their call's error. */
  static final int CAPACITY = 1000;

  private static final int MAX_STACKS = 5;

  private final Map<String, Problem> problems = new LinkedHashMap<>();

  private volatile Consumer<Problem> listener = _ -> {};

  /** Names who hears each occurrence, with the count so far. */
  public void listen(Consumer<Problem> hearer) {
    listener = hearer;
  }

  /** Notes one occurrence, and returns it with the count so far. */
  public Problem add(Problem problem) {
    Problem counted = count(problem);
    listener.accept(counted);
    return counted;
  }

  private synchronized Problem count(Problem problem) {
    String key = problem.message();
    if (problems.size() >= CAPACITY && !problems.containsKey(key)) {
      key = problem.call() + problem.result();
    }
    long count = problems.merge(key, problem, Problems::repeated).count();
    return counted(problem, problem.stacks(), count);
  }

  /** The problems in the order of their first occurrence. */
  public synchronized List<Problem> list() {
    return List.copyOf(problems.values());
  }

  private static Problem repeated(Problem first, Problem again) {
    List<HostStack> stacks =
        Stream.concat(first.stacks().stream(), again.stacks().stream())
            .distinct()
            .limit(MAX_STACKS)
            .toList();
    return counted(first, stacks, first.count() + 1);
  }

  private static Problem counted(Problem p, List<HostStack> stacks, long count) {
    return new Problem(
        p.kind(),
        p.call(),
        p.callNumber(),
        p.thread(),
        p.result(),
        p.explanation(),
        stacks,
        p.kernels(),
        count);
  }
}
