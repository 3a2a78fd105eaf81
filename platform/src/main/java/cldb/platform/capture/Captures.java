package cldb.platform.capture;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.PlainRun;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Spelling;
import cldb.platform.files.FileErrors;
import cldb.platform.log.PendingLaunch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Captures the chosen launches of a run. A capture that fails is told, and the run goes on. */
public final class Captures {
  /** Enough to see a first launch and a later one, and few enough for a loop of thousands. */
  public static final int DEFAULT_LIMIT = 3;

  /**
   * Which launches to keep.
   *
   * @param kernels their kernels' names, or empty for all
   * @param numbers their numbers among all the run's launches, or empty for each kernel's first
   * @param limit how many of each kernel's first launches
   */
  public record Choice(Set<String> kernels, Set<Long> numbers, int limit) {}

  private final Path folder;
  private final Choice choice;
  private final Consumer<String> out;
  private final Map<String, Long> launched = new TreeMap<>();
  private final Set<Long> chosenNumbers = new HashSet<>();
  private boolean failed;

  /** Tells {@code out}, in whole lines, what it saves. */
  public Captures(Path folder, Choice choice, Consumer<String> out) {
    this.folder = folder;
    this.choice = choice;
    this.out = out;
  }

  /** Counts a launch that is about to run, and tells whether to {@link #save} it. */
  synchronized boolean choose(long number, String kernel) {
    long ordinal = launched.merge(kernel, 1L, Long::sum);
    boolean chosen =
        isChosen(kernel)
            && (choice.numbers().isEmpty()
                ? ordinal <= choice.limit()
                : choice.numbers().contains(number));
    if (chosen) {
      chosenNumbers.add(number);
    }
    return chosen;
  }

  /** Counts a launch that is about to run, and saves it if it is wanted. */
  public void offer(PendingLaunch launch) {
    if (!choose(launch.number(), launch.kernelName())) {
      return;
    }
    if (launch.kernel().isPresent()) {
      save(launch.inspect(), launch.program().compilation().inputs());
    } else {
      fail(launch.number(), launch.kernelName(), "only the device can compile its program");
    }
  }

  /**
   * Hears of a launch that a real device is about to run. No call reads a program's variables back
   * from there, so while a later capture may need them, the engine runs the launch too, on copies.
   */
  public void keepUpWith(PendingLaunch launch) {
    if (!launch.program().keepsVariables()
        || launch.kernel().filter(kernel -> mayWant(kernel.program(), launch.number())).isEmpty()) {
      return;
    }
    try (LaunchCopy copy = new LaunchCopy(launch.inspect())) {
      var run = new PlainRun(copy.launch(), new Settings(Set.of(), Settings.Tier.AUTO), _ -> {});
      launch.onCancel(run::cancel);
      run.run();
    } catch (ResourceException e) {
      lose(launch, e);
    }
  }

  private synchronized boolean mayWant(Program program, long after) {
    List<String> names =
        program.kernels().stream().map(Kernel::name).filter(this::isChosen).toList();
    return choice.numbers().isEmpty()
        ? names.stream().anyMatch(name -> launched.getOrDefault(name, 0L) < choice.limit())
        : !names.isEmpty() && choice.numbers().stream().anyMatch(number -> number > after);
  }

  private boolean isChosen(String kernel) {
    return choice.kernels().isEmpty() || choice.kernels().contains(kernel);
  }

  private synchronized void lose(PendingLaunch launch, ResourceException cause) {
    failed = true;
    out.accept(
        "cldb: error: later captures lack what launch %d did to its program's variables: %s\n"
            .formatted(launch.number(), cause.getMessage()));
  }

  private synchronized void save(Launch launch, List<CompileRequest> sources) {
    String kernel = launch.kernel().name();
    try {
      Path file = Capture.save(launch, sources, folder);
      out.accept(
          "cldb: captured launch %d of kernel '%s' as %s\n"
              .formatted(launch.number(), kernel, file));
    } catch (IOException e) {
      fail(launch.number(), kernel, "cannot write to " + folder + ": " + FileErrors.reason(e));
    }
  }

  /** Tells why a launch that was wanted is not saved. */
  private synchronized void fail(long number, String kernel, String reason) {
    failed = true;
    out.accept(
        "cldb: error: launch %d of kernel '%s' was not captured: %s\n"
            .formatted(number, kernel, reason));
  }

  /** Says what was asked for and never came, and tells whether every chosen launch was saved. */
  public synchronized boolean finish() {
    long total = launched.values().stream().mapToLong(Long::longValue).sum();
    var missed = new ArrayList<String>();
    for (String name : new TreeSet<>(choice.kernels())) {
      if (!launched.containsKey(name)) {
        String hint = Spelling.suggestion(name, launched.keySet());
        missed.add("kernel '" + name + "' was never launched" + hint);
      }
    }
    for (long number : new TreeSet<>(choice.numbers())) {
      if (!chosenNumbers.contains(number)) {
        String reason =
            number > total ? " never came; the last was " + total : " is of another kernel";
        missed.add("launch " + number + reason);
      }
    }
    if (total == 0 && missed.isEmpty()) {
      missed.add("no kernel was launched");
    }
    String lead = "cldb: warning: " + (chosenNumbers.isEmpty() ? "nothing was captured: " : "");
    missed.forEach(reason -> out.accept(lead + reason + "\n"));
    return !failed;
  }
}
