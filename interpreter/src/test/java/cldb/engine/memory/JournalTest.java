package cldb.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class JournalTest {
  private static final int PAGE_SIZE = 1 << Journal.PAGE_BITS;

  @Test
  @Timeout(60)
  void aTransferBesideTheLaunchsBytesIsNotUndone() throws InterruptedException {
    try (Buffer root = Buffer.allocate(64)) {
      Buffer part = root.slice(32, 32);
      Thread transfer = new Thread(() -> part.transfer(() -> part.segment().set(JAVA_LONG, 0, 7)));
      try (Journal journal = new Journal()) {
        journal.pages(root).beforeWrite(root.address(), 8);
        root.segment().set(JAVA_LONG, 0, 1);
        transfer.start();
        while (transfer.isAlive() && !journal.holdsUpTransfer()) {
          transfer.join(1);
        }
        try (Journal inner = new Journal()) {
          inner.pages(root).beforeWrite(root.address(), 8);
        }
        journal.undoTo(0);
      }
      transfer.join();
      assertThat(root.segment().toArray(JAVA_LONG)).containsExactly(0, 0, 0, 0, 7, 0, 0, 0);
    }
  }

  @Test
  void anyEpochComesBackAfterWritesUndoingAndForgetting() {
    Random random = new Random(11);
    try (Buffer root = Buffer.allocate(300_001);
        Journal journal = Journal.ofSoleCommand()) {
      Buffer part = root.slice(4000, 296_001);
      List<byte[]> epochs = new ArrayList<>(List.of(new byte[300_001]));
      for (int turn = 0; turn < 1500; turn++) {
        switch (random.nextInt(12)) {
          case 0, 1, 2 -> {
            journal.beginEpoch();
            epochs.add(root.segment().toArray(JAVA_BYTE));
          }
          case 3 -> {
            int epoch = Math.max(0, epochs.size() - 1 - random.nextInt(3));
            journal.undoTo(epoch);
            epochs.subList(epoch + 1, epochs.size()).clear();
            assertThat(root.segment().toArray(JAVA_BYTE)).isEqualTo(epochs.getLast());
          }
          case 4 -> {
            if (epochs.size() > 2) {
              int epoch = 1 + random.nextInt(epochs.size() - 2);
              journal.forget(epoch);
              epochs.remove(epoch);
            }
          }
          default -> {
            long offset = random.nextLong(part.size());
            long size = Math.min(random.nextInt(1 << random.nextInt(10, 18)), part.size() - offset);
            journal.pages(part).beforeWrite(part.address() + offset, size);
            part.segment().asSlice(offset, size).fill((byte) turn);
          }
        }
      }
      journal.undoTo(0);
      assertThat(root.segment().toArray(JAVA_BYTE)).containsOnly(0);
    }
  }

  @Test
  void pagesBeyondTheBudgetComeBackFromTheFile() {
    long size = PageStore.BUDGET + (8 << 20);
    try (Buffer buffer = Buffer.allocate(size);
        Journal journal = Journal.ofSoleCommand()) {
      for (long at = 0; at < size; at += PAGE_SIZE) {
        buffer.segment().set(JAVA_LONG, at, at);
      }
      journal.pages(buffer).beforeWrite(buffer.address(), size);
      buffer.segment().fill((byte) 1);
      journal.undoTo(0);
      long wrong = 0;
      for (long at = 0; at < size; at += PAGE_SIZE) {
        wrong += buffer.segment().get(JAVA_LONG, at) == at ? 0 : 1;
      }
      assertThat(wrong).isZero();
    }
  }

  @Test
  void pagesAreSavedAheadOnlyOfWritesThatGoFromPageToPage() {
    try (Buffer buffer = Buffer.allocate(1000L * PAGE_SIZE);
        Journal journal = Journal.ofSoleCommand()) {
      IntConsumer write =
          page -> journal.pages(buffer).beforeWrite(buffer.address() + page * PAGE_SIZE, 1);
      IntStream.range(0, 100).map(page -> 3 * page).forEach(write);
      assertThat(journal.latestSize() / PAGE_SIZE).isEqualTo(100);
      journal.beginEpoch();
      IntStream.range(500, 550).forEach(write);
      assertThat(journal.latestSize() / PAGE_SIZE).isBetween(51L, 100L);
    }
  }

  @Test
  void aPageThatIsSavedAgainAfterAnUndoCountsAsOverhead() {
    try (Buffer buffer = Buffer.allocate(1);
        Journal journal = new Journal()) {
      Runnable write = () -> journal.pages(buffer).beforeWrite(buffer.address(), 1);
      write.run();
      journal.beginEpoch();
      journal.beginEpoch();
      write.run();
      journal.undoTo(1);
      write.run();
      assertThat(journal.overhead()).isEqualTo(PAGE_SIZE);
    }
  }
}
