package cldb.platform.host;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.platform.log.PendingLaunch;
import cldb.platform.trace.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Runs a host's launches on the engine, and keeps what it hears. */
class HostObserver implements HostListener {
  static final HostSettings PLAIN = new HostSettings(null, null, false);
  static final HostSettings DEBUGGING = new HostSettings(null, null, true);

  final StringBuffer output = new StringBuffer();
  final Queue<Problem> problems = new ConcurrentLinkedQueue<>();

  private final Queue<Long> processes = new ConcurrentLinkedQueue<>();

  /** Runs a host to its end, which must leave no process and no folder behind. */
  HostExit run(HostCommand host, HostSettings settings) throws Exception {
    Set<Path> foldersBefore = sessionFolders();
    Set<ProcessHandle> childrenBefore = ProcessHandle.current().children().collect(toSet());
    HostExit exit;
    try (HostSession session = HostSession.start(host, settings, this)) {
      exit = session.waitFor();
    }
    assertThat(sessionFolders()).isSubsetOf(foldersBefore);
    assertThat(ProcessHandle.current().children()).isSubsetOf(childrenBefore);
    assertThat(processes).allMatch(pid -> ProcessHandle.of(pid).isEmpty());
    return exit;
  }

  private static Set<Path> sessionFolders() throws IOException {
    String ours = "cldb-host-" + ProcessHandle.current().pid() + "-";
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files.filter(file -> file.getFileName().toString().startsWith(ours)).collect(toSet());
    }
  }

  @Override
  public void connected(long pid) {
    processes.add(pid);
  }

  List<String> messages(boolean leaks) {
    return problems.stream()
        .filter(problem -> leaks == (problem.kind() == Problem.Kind.LEAK))
        .map(Problem::message)
        .toList();
  }

  @Override
  public void launch(PendingLaunch launch) {
    launch.runOnEngine(
        bound -> {
          PlainRun run = new PlainRun(bound, Settings.defaults(), launch::print);
          launch.onCancel(run::cancel);
          run.run().forEach(fault -> output.append(fault).append('\n'));
        });
  }

  @Override
  public void problem(Problem problem) {
    problems.add(problem);
  }

  @Override
  public void output(String text, boolean standardError) {
    output.append(text);
  }
}
