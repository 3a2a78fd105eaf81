package cldb.platform.report;

import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.frontend.source.FilePlace;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rule that silences the findings which match all its fields. A null field, or a line of 0,
 * matches any. The texts are {@link Glob}s.
 *
 * @param file with {@code line}, a place of a fault, or any frame of the host at its mistake
 * @param call the API function of a host's mistake
 * @param message the whole message of a host's mistake
 */
public record Suppression(
    @Nullable Check kind,
    @Nullable String kernel,
    @Nullable String file,
    int line,
    @Nullable String call,
    @Nullable String message) {

  /** Silences one kind on one line, in every kernel. */
  public static Suppression at(CheckKind kind, FilePlace place) {
    return new Suppression(kind, null, pathOf(place), place.line(), null, null);
  }

  /**
   * Silences all leaks, or one function's races or one of its errors: on the host's line, where
   * that is known.
   */
  public static Suppression like(Problem problem) {
    if (problem.kind() == Problem.Kind.LEAK) {
      return new Suppression(HostCheck.LEAK, null, null, 0, null, null);
    }
    Optional<HostFrame> place = problem.stack().line().filter(HostFrame::hasLine);
    return new Suppression(
        Suppressions.kindOf(problem),
        null,
        place.map(HostFrame::file).orElse(null),
        place.map(HostFrame::line).orElse(0),
        problem.call(),
        problem.kind() == Problem.Kind.RACE ? null : "* returned " + problem.result() + ":*");
  }

  boolean covers(CheckKind found, String launched, FilePlace place) {
    return (kind == null || kind.equals(found))
        && call == null
        && message == null
        && (kernel == null || Glob.matches(kernel, launched))
        && isAt(pathOf(place), place.line());
  }

  /** A rule's place may be in any of the given stacks of the problem. */
  boolean covers(Problem problem, List<HostStack> stacks) {
    return (kind == null || kind.equals(Suppressions.kindOf(problem)))
        && (kernel == null
            || problem.kernels().stream().anyMatch(name -> Glob.matches(kernel, name)))
        && (call == null || Glob.matches(call, problem.call()))
        && (message == null || Glob.matches(message, problem.message()))
        && ((file == null && line == 0)
            || stacks.stream()
                .flatMap(stack -> stack.frames().stream())
                .anyMatch(frame -> frame.hasLine() && isAt(frame.file(), frame.line())));
  }

  private boolean isAt(String path, int number) {
    return (line == 0 || line == number) && (file == null || Glob.matchesPath(file, path));
  }

  private static String pathOf(FilePlace place) {
    return Objects.toString(place.path(), place.name());
  }
}
