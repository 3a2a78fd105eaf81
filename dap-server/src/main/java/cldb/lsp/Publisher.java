package cldb.lsp;

import cldb.lsp.kernel.CompileProblems;
import cldb.lsp.kernel.InactiveCode;
import cldb.lsp.launch.LaunchProblems;
import cldb.lsp.project.Documents;
import cldb.lsp.project.Project;
import cldb.lsp.text.FileProblem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/** Keeps the editor's diagnostics up to date. It is used on the worker's thread. */
final class Publisher {
  /** Lets the completion that an editor asks for along with an edit go first. */
  private static final Duration PAUSE = Duration.ofMillis(25);

  private final Project project;
  private final Worker worker;
  private final Consumer<PublishDiagnosticsParams> out;

  /** What was found for each open document, which includes errors in the headers that it reads. */
  private final Map<Path, List<FileProblem>> found = new LinkedHashMap<>();

  private final Map<Path, List<Diagnostic>> published = new HashMap<>();
  private final SequencedSet<Path> waiting = new LinkedHashSet<>();

  /** These get an answer even if it is the same, so that the editor can place it anew. */
  private final Set<Path> edited = new HashSet<>();

  private @Nullable Future<?> next;
  private boolean fadesInactiveCode;

  Publisher(Project project, Worker worker, Consumer<PublishDiagnosticsParams> out) {
    this.project = project;
    this.worker = worker;
    this.out = out;
  }

  void fadeInactiveCode() {
    fadesInactiveCode = true;
  }

  /** Checks this document soon, and then the others, which may depend on it. */
  void edited(Path file) {
    edited.add(file);
    waiting.addFirst(file);
    checkAll();
  }

  void checkAll() {
    project.documents().all().forEach(document -> waiting.add(document.path()));
    schedule(PAUSE);
  }

  /** The problems in a file as it is by now. */
  List<FileProblem> problemsIn(Path file) {
    if (waiting.remove(file)) {
      check(file);
    }
    return gather(file);
  }

  private void schedule(Duration delay) {
    if (next != null) {
      next.cancel(false);
    }
    next = worker.after(delay, "checking a file", this::checkNext);
  }

  /** One at a time, so that requests are answered in between. */
  private void checkNext() {
    if (!waiting.isEmpty()) {
      Path file = waiting.removeFirst();
      schedule(Duration.ZERO);
      check(file);
    }
  }

  private void check(Path file) {
    Set<Path> touched = new LinkedHashSet<>(List.of(file));
    List<FileProblem> problems;
    try {
      problems = project.documents().find(file).map(this::problemsOf).orElse(List.of());
    } catch (CancellationException e) {
      waiting.addFirst(file);
      throw e;
    }
    Stream.concat(problems.stream(), found.getOrDefault(file, List.of()).stream())
        .forEach(problem -> touched.add(problem.file()));
    found.put(file, problems);
    touched.forEach(this::publish);
  }

  private List<FileProblem> problemsOf(Documents.Document document) {
    Path file = document.path();
    if (document.isLaunchFile()) {
      return LaunchProblems.of(project, file);
    }
    List<FileProblem> problems = new ArrayList<>();
    project
        .unitOf(file)
        .ifPresent(
            unit -> {
              problems.addAll(CompileProblems.of(unit, project.documents()));
              problems.addAll(fadesInactiveCode ? InactiveCode.asHints(unit, file) : List.of());
            });
    return problems;
  }

  /** What the documents that still wait have said of an open or just closed file is out of date. */
  private List<FileProblem> gather(Path file) {
    boolean isInHand = edited.contains(file) || project.documents().find(file).isPresent();
    return found.entrySet().stream()
        .filter(
            entry -> !isInHand || entry.getKey().equals(file) || !waiting.contains(entry.getKey()))
        .flatMap(entry -> entry.getValue().stream())
        .filter(problem -> problem.file().equals(file))
        .distinct()
        .toList();
  }

  private void publish(Path file) {
    if (waiting.contains(file)) {
      return;
    }
    List<Diagnostic> diagnostics = gather(file).stream().map(FileProblem::diagnostic).toList();
    List<Diagnostic> before = published.put(file, diagnostics);
    if (edited.remove(file) || !diagnostics.equals(Objects.requireNonNullElse(before, List.of()))) {
      var params = new PublishDiagnosticsParams(project.documents().uriOf(file), diagnostics);
      project.documents().find(file).ifPresent(document -> params.setVersion(document.version()));
      out.accept(params);
    }
  }
}
