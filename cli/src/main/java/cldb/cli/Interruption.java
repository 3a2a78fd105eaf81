package cldb.cli;

import cldb.platform.system.OperatingSystem;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lets a signal end a run with no host, once the run has told what it found so far. */
final class Interruption {
  private static final Map<String, Integer> EXIT_CODES =
      Map.of("HUP", 129, "INT", 130, "TERM", 143);

  /** Setting up takes a while, which a short run is spared. */
  private static final long SHORT_RUN_MS = 100;

  /** A device's kernel cannot be cancelled. */
  private static final long PATIENCE_MS = 3000;

  private final CompletableFuture<Boolean> launchEnded = new CompletableFuture<>();
  private @Nullable Runnable cancel;
  private boolean hasCome;

  /** From now on, a signal runs {@code lastWords} and ends the process. */
  Interruption(Runnable lastWords) {
    CompletableFuture.delayedExecutor(SHORT_RUN_MS, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              for (String name : OperatingSystem.CURRENT.hosts().signals()) {
                Integer code = EXIT_CODES.get(name);
                if (code != null) {
                  Signals.on(name, () -> end(lastWords, code));
                }
              }
            });
  }

  /** Runs a launch. After a signal it never returns, so that no half-made result is saved. */
  void during(Runnable launch, Runnable cancelLaunch) {
    try {
      if (pass(cancelLaunch)) {
        launch.run();
      }
    } finally {
      if (!pass(null)) {
        launchEnded.complete(true);
        new CompletableFuture<Void>().join();
      }
    }
  }

  private synchronized boolean pass(@Nullable Runnable next) {
    cancel = next;
    return !hasCome;
  }

  private void end(Runnable lastWords, int exitCode) {
    Runnable running;
    synchronized (this) {
      hasCome = true;
      running = cancel;
    }
    if (running != null) {
      running.run();
      launchEnded.completeOnTimeout(false, PATIENCE_MS, TimeUnit.MILLISECONDS).join();
    }
    lastWords.run();
    System.exit(exitCode);
  }
}
