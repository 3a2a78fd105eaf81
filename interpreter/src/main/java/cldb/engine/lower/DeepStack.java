package cldb.engine.lower;

import cldb.engine.memory.ResourceException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Runs work that recurses as deeply as a program nests, which no ordinary thread's stack allows.
 */
final class DeepStack {
  /** Only the part that is used takes memory. */
  private static final long STACK_BYTES = 512L << 20;

  private DeepStack() {}

  static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, DeepStack::start).join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case StackOverflowError _ ->
            throw new ResourceException("the program's calls nest too deeply");
        case RuntimeException cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }

  private static void start(Runnable task) {
    Thread.ofPlatform().name("cldb-lowering").stackSize(STACK_BYTES).daemon().start(task);
  }
}
