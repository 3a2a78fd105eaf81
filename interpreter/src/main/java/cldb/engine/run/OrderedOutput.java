package cldb.engine.run;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.HaltFlag;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Commits what stretches of work-groups print in the groups' order, however threads finish them.
 * The earliest unfinished stretch prints at once, and later ones wait when too much is held back.
 */
final class OrderedOutput {
  private static final int MAX_HELD_BYTES = 16 << 20;
  private static final int HALT_POLL_MILLISECONDS = 50;

  private final LaunchOutput output;
  private final HaltFlag halt;
  private final Map<Long, Stretch> finished = new HashMap<>();
  private final Map<Long, Stretch> printing = new HashMap<>();
  private long head;
  private long held;
  private long headPrints;
  private long headPrintsGroup = -1;

  /** Some neighbouring groups that one thread runs. */
  static final class Stretch {
    final long first;
    final long end;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream(0);
    private long lastGroup = -1;
    private long printsOfLastGroup;

    Stretch(long first, long end) {
      this.first = first;
      this.end = end;
    }
  }

  OrderedOutput(LaunchOutput output, HaltFlag halt, long firstGroup) {
    this.output = output;
    this.halt = halt;
    this.head = firstGroup;
  }

  synchronized void print(Stretch stretch, long group, byte[] text) {
    while (stretch.first != head && held > MAX_HELD_BYTES && !halt.isRaised()) {
      try {
        wait(HALT_POLL_MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        halt.raise();
      }
    }
    stretch.printsOfLastGroup = group == stretch.lastGroup ? stretch.printsOfLastGroup + 1 : 1;
    stretch.lastGroup = group;
    stretch.text.writeBytes(text);
    held += text.length;
    printing.put(stretch.first, stretch);
    if (stretch.first == head) {
      commit(stretch);
    }
  }

  synchronized void finish(Stretch stretch) {
    finished.put(stretch.first, stretch);
    for (Stretch next = finished.remove(head); next != null; next = finished.remove(head)) {
      commit(next);
      printing.remove(next.first);
      head = next.end;
      notifyAll();
    }
    // It may never print again, or end: its lines must not wait for that.
    Stretch running = printing.get(head);
    if (running != null) {
      commit(running);
    }
  }

  private void commit(Stretch stretch) {
    if (stretch.text.size() > 0) {
      output.print(stretch.text.toByteArray());
      held -= stretch.text.size();
      stretch.text.reset();
      headPrintsGroup = stretch.lastGroup;
      headPrints = stretch.printsOfLastGroup;
    }
  }

  /** The groups before this one have all finished. */
  synchronized long head() {
    return head;
  }

  synchronized OutputPosition printed() {
    return new OutputPosition(headPrintsGroup, headPrints);
  }
}
