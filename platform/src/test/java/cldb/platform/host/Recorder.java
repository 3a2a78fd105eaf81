package cldb.platform.host;

import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.platform.objects.HostLaunch;
import cldb.platform.trace.Problem;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs a host's launches on the engine, and keeps what it hears. */
class Recorder implements HostListener {
  static final HostSettings PLAIN = new HostSettings(null, null, false);
  static final HostSettings DEBUGGING = new HostSettings(null, null, true);

  final StringBuffer output = new StringBuffer();
  final Queue<Problem> problems = new ConcurrentLinkedQueue<>();

  HostExit run(HostCommand host, HostSettings settings) throws HostException, InterruptedException {
    try (HostSession session = HostSession.start(host, settings, this)) {
      return session.waitFor();
    }
  }

  List<String> messages(boolean leaks) {
    return problems.stream()
        .filter(problem -> leaks == (problem.kind() == Problem.Kind.LEAK))
        .map(Problem::message)
        .toList();
  }

  @Override
  public void launch(HostLaunch launch) {
    launch.runOnEngine(
        bound -> {
          PlainRun run = new PlainRun(bound, Settings.defaults(), launch::print);
          launch.onHostEnd(run::cancel);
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
