package cldb.engine.run;

import cldb.engine.exec.BoundLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;

/** Runs one job on several threads at once, the caller's among them. */
public final class Cores {
  private static final int COUNT = Runtime.getRuntime().availableProcessors();

  /** Its threads start with the first launch that is worth them. */
  private static final class Helpers {
    static final Executor POOL =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().name("cldb-worker-", 1).daemon().factory());
  }

  private Cores() {}

  /** How many are of use to a launch. */
  public static int forLaunch(BoundLaunch launch) {
    return atMost(launch.maxThreads());
  }

  static int atMost(int threads) {
    return Math.min(COUNT, threads);
  }

  /** Gives each thread its number, and returns or throws only when all have ended. */
  public static void run(int threads, IntConsumer job) {
    List<CompletableFuture<?>> helpers = new ArrayList<>();
    for (int thread = 1; thread < threads; thread++) {
      int number = thread;
      helpers.add(CompletableFuture.runAsync(() -> job.accept(number), Helpers.POOL));
    }
    try {
      job.accept(0);
    } finally {
      await(helpers);
    }
  }

  private static void await(List<CompletableFuture<?>> helpers) {
    try {
      if (!helpers.isEmpty()) {
        CompletableFuture.allOf(helpers.toArray(new CompletableFuture<?>[0])).join();
      }
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
