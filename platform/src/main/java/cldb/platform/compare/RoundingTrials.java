package cldb.platform.compare;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.Spots;
import cldb.engine.rounding.OtherRounding;
import cldb.engine.run.PlainRun;
import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Finds out how much rounding can move each result of a launch, by running it again on the engine
 * with other rounding. A launch whose floats agree as they are is not run again.
 *
 * @param afresh makes the launch again, with its inputs
 * @param sources its program's, whose options say how accurate a device must be
 * @param plainRun how long it took on the engine
 */
public record RoundingTrials(
    Supplier<? extends FilledLaunch> afresh, List<CompileRequest> sources, Duration plainRun) {
  /** One trial can miss what rounding does to a number, but hardly so many in a row. */
  private static final int FRUITLESS_TRIALS = 10;

  private static final int MAX_TRIALS = 48;

  /** A loop that waits for two floats to be equal may never end under other rounding. */
  private static final int PATIENCE_FACTOR = 50;

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(5);

  /** The same, once the plain run is known to take so long. */
  RoundingTrials after(Duration time) {
    return new RoundingTrials(afresh, sources, time);
  }

  /** Where results differ from the engine's for a reason other than rounding. */
  List<Differences> unexplained(List<Memory> results, Tolerance tolerance) {
    try (FilledLaunch plain = afresh.get()) {
      long start = System.nanoTime();
      new PlainRun(plain.launch(), Settings.defaults().without(Spots.KINDS), _ -> {}).run();
      List<Differences> differences = Differences.between(plain.memories(), results, tolerance);
      after(Duration.ofNanos(System.nanoTime() - start)).excuse(differences);
      return differences;
    }
  }

  /** Takes what rounding explains out of the differences, of which each memory has one. */
  void excuse(List<Differences> differences) {
    int fruitless = 0;
    long left = floats(differences);
    for (int trial = 0; left > 0 && fruitless < FRUITLESS_TRIALS && trial < MAX_TRIALS; trial++) {
      try (FilledLaunch again = afresh.get()) {
        if (!finishes(again.launch(), trial)) {
          fruitless += FRUITLESS_TRIALS / 3;
          continue;
        }
        for (int i = 0; i < differences.size(); i++) {
          differences.get(i).excuse(again.memories().get(i).elements());
        }
      }
      fruitless = floats(differences) < left ? 0 : fruitless + 1;
      left = floats(differences);
    }
  }

  private boolean finishes(Launch launch, int trial) {
    Kernel plain = launch.kernel();
    // A host launches one kernel again and again, and compiling it would take most of the time.
    Kernel other =
        plain.derived(
            List.of(OtherRounding.class, trial, isRelaxed()),
            Kernel.class,
            () ->
                plain.withCode(
                    new OtherRounding(trial, isRelaxed())
                        .rewrite(plain.function(), plain.program().variables())));
    var run =
        new PlainRun(launch.withKernel(other), Settings.defaults().without(Spots.KINDS), _ -> {});
    long patience = plainRun.multipliedBy(PATIENCE_FACTOR).plus(LEAST_PATIENCE).toMillis();
    var inTime = new CompletableFuture<Boolean>();
    var _ = inTime.completeOnTimeout(false, patience, TimeUnit.MILLISECONDS).thenRun(run::cancel);
    run.run();
    return inTime.complete(true);
  }

  private boolean isRelaxed() {
    return sources.stream()
        .map(source -> BuildOptions.parse(source.options()))
        .anyMatch(o -> o.has("-cl-fast-relaxed-math") || o.has("-cl-unsafe-math-optimizations"));
  }

  private static long floats(List<Differences> differences) {
    return differences.stream().mapToLong(Differences::floats).sum();
  }
}
