package cldb.engine.replay;

import cldb.engine.exec.HaltFlag;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Whether the user wants a move to end. Running code looks only at the launch's halt flag, which is
 * up only while an interrupt is pending.
 */
final class Interrupt {
  private static final long SNOOZE_MILLISECONDS = 10;

  private final AtomicBoolean wanted = new AtomicBoolean();
  private final HaltFlag halt;
  private volatile boolean abandoned;

  Interrupt(HaltFlag halt) {
    this.halt = halt;
  }

  /** Any thread may call it. */
  void raise() {
    wanted.set(true);
    halt.raise();
  }

  /** Raises it for good. Any thread may call it. */
  void abandon() {
    abandoned = true;
    raise();
  }

  boolean isAbandoned() {
    return abandoned;
  }

  boolean isPending() {
    return wanted.get();
  }

  /** Answers the interrupt, and tells whether there was one. */
  boolean take() {
    halt.lower();
    return wanted.getAndSet(false);
  }

  /** Ends a snooze, and lowers a flag that was left up by an interrupt that has been taken. */
  void wake() {
    halt.lower();
    raiseHaltIfPending();
  }

  /** Lets compiled code run on at full speed, and has it ask again soon if an interrupt waits. */
  void snooze() {
    halt.lower();
    if (wanted.get()) {
      CompletableFuture.delayedExecutor(SNOOZE_MILLISECONDS, TimeUnit.MILLISECONDS)
          .execute(this::raiseHaltIfPending);
    }
  }

  private void raiseHaltIfPending() {
    if (wanted.get()) {
      halt.raise();
    }
  }
}
