package cldb.engine.memory;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * Keeps transfers out of a root buffer while a journal may put its pages back, which would undo
 * what they wrote beside the launch's own bytes. A transfer takes one such lock and waits for
 * nothing of a launch's, so the two cannot wait for each other.
 */
final class UndoLock {
  private int journals;

  /** Those that wait, and those that write. */
  private int transfers;

  /** A waiting transfer goes first, unless it waits for an outer journal of the same launch. */
  synchronized void lockForJournal() {
    await(() -> transfers == 0 || journals > 0);
    journals++;
  }

  synchronized void unlockForJournal() {
    journals--;
    notifyAll();
  }

  synchronized boolean hasTransfers() {
    return transfers > 0;
  }

  void transfer(Runnable write) {
    try {
      synchronized (this) {
        transfers++;
        await(() -> journals == 0);
      }
      write.run();
    } finally {
      synchronized (this) {
        transfers--;
        notifyAll();
      }
    }
  }

  private synchronized void await(BooleanSupplier condition) {
    try {
      while (!condition.getAsBoolean()) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
