package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class WorkerTest {
  private final List<String> complaints = new CopyOnWriteArrayList<>();
  private final Worker worker = new Worker(complaints::add);

  @Test
  void aCheckGivesWayToAnEditAndARequestToItsCancellation() {
    try (worker) {
      var checking = new CompletableFuture<Void>();
      var _ = worker.after(Duration.ZERO, "checking", () -> workUntilUnwanted(checking));
      EditorSession.await(checking);
      worker.edit("editing", () -> {});

      var searching = new CompletableFuture<Void>();
      var search = worker.ask("searching", () -> workUntilUnwanted(searching));
      EditorSession.await(searching);
      worker.edit("editing", () -> {});
      assertThat(worker.isUnwanted()).isFalse();
      search.cancel(true);

      assertThat(EditorSession.await(worker.ask("asking", worker::isUnwanted))).isFalse();
      assertThat(complaints).isEmpty();
    }
  }

  private String workUntilUnwanted(CompletableFuture<Void> begun) {
    begun.complete(null);
    while (!worker.isUnwanted() && !Thread.currentThread().isInterrupted()) {
      Thread.yield();
    }
    throw new CancellationException();
  }
}
