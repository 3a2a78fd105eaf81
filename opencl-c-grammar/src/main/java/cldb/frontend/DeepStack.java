package cldb.frontend;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs code that recurses over a tree as deep as {@link Limits#NESTING} allows. */
public final class DeepStack {
  /** Only address space: the pages that are not reached cost nothing. */
  private static final long BYTES = 512L << 20;

  private static final class Worker extends Thread {
    Worker(Runnable task) {
      super(null, task, "cldb-compiler", BYTES);
    }
  }

  private DeepStack() {}

  /** Gives the result of {@code work}, or throws what it throws. An interrupt is kept for later. */
  public static <T> T call(Supplier<T> work) {
    if (Thread.currentThread() instanceof Worker) {
      return work.get();
    }
    FutureTask<T> task = new FutureTask<>(work::get);
    Worker worker = new Worker(task);
    worker.setDaemon(true);
    worker.start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (ExecutionException e) {
          if (e.getCause() instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) Objects.requireNonNull(e.getCause());
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
