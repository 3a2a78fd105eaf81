package cldb.engine.replay;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Whether the user wants a move to end. Running code looks only at the launch's halt flag, which
 * threads also raise to stop each other, so the flag has to be put right after a parallel run.
 */
final class Interrupt {
  private static final long SNOOZE_MILLISECONDS = 10;

  private final AtomicBoolean wanted = new AtomicBoolean();
  private final AtomicBoolean halt;
  private volatile boolean abandoned;

  Interrupt(AtomicBoolean halt) {
    this.halt = halt;
  }

  /** Any thread may call it. */
  void raise() {
    wanted.set(true);
    halt.set(true);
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
    halt.set(false);
    return wanted.getAndSet(false);
  }

  /** Lowers the halt flag, unless an interrupt wants it up. */
  void settleHalt() {
    halt.set(false);
    raiseHaltIfPending();
  }

  /** Lets compiled code run on at full speed, and has it ask again soon if an interrupt waits. */
  void snooze() {
    halt.set(false);
    if (wanted.get()) {
      CompletableFuture.delayedExecutor(SNOOZE_MILLISECONDS, TimeUnit.MILLISECONDS)
          .execute(this::raiseHaltIfPending);
    }
  }

  /** Safe on any thread, since it cannot take away a halt that a parallel run has raised. */
  private void raiseHaltIfPending() {
    if (wanted.get()) {
      halt.set(true);
    }
  }
}
