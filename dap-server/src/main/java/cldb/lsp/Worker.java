package cldb.lsp;

import cldb.platform.report.Failures;
import cldb.platform.report.InternalErrors;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** The one thread that touches the project, so each answer sees every edit that came before it. */
final class Worker implements AutoCloseable {
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("cldb-lsp").daemon().factory());
  private final Consumer<String> complaints;
  private final AtomicInteger waitingEdits = new AtomicInteger();
  private volatile BooleanSupplier isUnwanted = () -> false;

  /** {@code complaints} hears of a bug in cldb that no request can be answered with. */
  Worker(Consumer<String> complaints) {
    this.complaints = complaints;
  }

  /** Whether the work in hand may end now, with a {@link CancellationException}. */
  boolean isUnwanted() {
    return isUnwanted.getAsBoolean();
  }

  /** A request that is cancelled is not worked on any further. */
  <T extends @Nullable Object> CompletableFuture<T> ask(String doing, Supplier<T> work) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    thread.execute(
        () -> {
          isUnwanted = answer::isDone;
          try {
            if (!answer.isDone()) {
              answer.complete(work.get());
            }
          } catch (ResponseErrorException | CancellationException refusal) {
            answer.completeExceptionally(refusal);
          } catch (InvalidPathException e) {
            answer.completeExceptionally(failure(ResponseErrorCode.InvalidParams, describe(e)));
          } catch (RuntimeException | Error e) {
            answer.completeExceptionally(
                failure(ResponseErrorCode.InternalError, Failures.explain(doing, e)));
          }
        });
    return answer;
  }

  /** Work that gives way to an edit. */
  Future<?> after(Duration delay, String doing, Runnable work) {
    return thread.schedule(
        guarded(doing, work, () -> waitingEdits.get() > 0),
        delay.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  void run(String doing, Runnable work) {
    thread.execute(guarded(doing, work, () -> false));
  }

  void edit(String doing, Runnable work) {
    waitingEdits.incrementAndGet();
    run(
        doing,
        () -> {
          waitingEdits.decrementAndGet();
          work.run();
        });
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private Runnable guarded(String doing, Runnable work, BooleanSupplier givesWay) {
    return () -> {
      isUnwanted = givesWay;
      try {
        work.run();
      } catch (InvalidPathException e) {
        complaints.accept(describe(e));
      } catch (RejectedExecutionException | CancellationException _) {
        // The server is ending, or the edit that waits will ask for the work again.
      } catch (RuntimeException | Error e) {
        complaints.accept(InternalErrors.describe(doing, e));
      }
    };
  }

  private static String describe(InvalidPathException e) {
    return "'" + e.getInput() + "' cannot be a file's name: " + e.getReason();
  }

  private static ResponseErrorException failure(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }
}
