package cldb.cli.terminal;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Stop;
import cldb.debugger.session.DebugSession;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The debugger, with the thread and frame that the user has selected, and a way to wait for it. */
final class Session implements AutoCloseable {
  private static final int KEY_POLL_MILLISECONDS = 40;

  private final Keyboard keyboard;
  private final Debugger debugger;
  private final BlockingQueue<DebugEvent> arrivals = new LinkedBlockingQueue<>();
  private volatile boolean moving;
  private boolean atLineStart = true;
  private long lastKeyPoll = System.nanoTime();
  private boolean pausing;
  private int thread;
  private int frame;

  Session(Keyboard keyboard) {
    this.keyboard = keyboard;
    this.debugger = new DebugSession(this::hear);
  }

  Debugger debugger() {
    return debugger;
  }

  /** Prints a line, which starts afresh even if the target left its own unfinished. */
  synchronized void say(String line) {
    show((atLineStart ? "" : "\n") + line + "\n");
  }

  /** Returns the current stop, or says how to get one. */
  Stop stop() {
    return debugger
        .currentStop()
        .orElseThrow(() -> new DebugException("the program is not running; 'run' starts it"));
  }

  List<CallFrame> frames() {
    return stop().stack(thread);
  }

  CallFrame frame() {
    List<CallFrame> inner = stop().frames(thread); // known without the host's debug info
    return (frame < inner.size() ? inner : frames()).get(frame);
  }

  Optional<CallFrame> frameIfStopped() {
    return debugger.currentStop().map(_ -> frame());
  }

  int frameNumber() {
    return frame;
  }

  int thread() {
    return thread;
  }

  void select(int threadId, int frameNumber) {
    thread = threadId;
    frame = frameNumber;
  }

  /** Ends the run, if there is one, and forgets that it ended. */
  void terminate() {
    if (debugger.currentStop().isPresent()) {
      debugger.terminate();
      await();
    }
  }

  /** Tells whether the target was set going and nobody has waited for it yet. */
  boolean isMoving() {
    return moving;
  }

  /** Waits for a stop or for the end. Ctrl-C asks for a pause, and a second one ends the run. */
  DebugEvent await() {
    pausing = false;
    try {
      while (true) {
        DebugEvent event = arrivals.poll(KEY_POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
        if (event != null) {
          moving = false;
          if (event instanceof DebugEvent.Stopped(Stop stop)) {
            select(stop.thread().id(), 0);
          }
          return event;
        }
        if (keyboard.takeInterrupt()) {
          if (pausing) {
            debugger.terminate();
          } else {
            say("Pausing in the running launch, or at the next. Ctrl-C again ends the program.");
            debugger.pause();
          }
          pausing = true;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DebugException("interrupted", e);
    }
  }

  /** Tells whether Ctrl-C came during or since the last wait, whose stop may have beaten it. */
  boolean takeAnyInterrupt() {
    return pausing || takeInterrupt();
  }

  /**
   * Tells whether Ctrl-C was pressed. A look takes a millisecond, so it does not look each time.
   */
  boolean takeInterrupt() {
    long now = System.nanoTime();
    if (now - lastKeyPoll < TimeUnit.MILLISECONDS.toNanos(KEY_POLL_MILLISECONDS)) {
      return false;
    }
    lastKeyPoll = now;
    return keyboard.takeInterrupt();
  }

  /** Returns an end that came while the user was at the prompt, as when the host was killed. */
  Optional<DebugEvent> takeUnexpected() {
    return Optional.ofNullable(arrivals.poll());
  }

  @Override
  public void close() {
    debugger.close();
  }

  private void hear(DebugEvent event) {
    switch (event) {
      case DebugEvent.Stopped _, DebugEvent.Exited _ -> arrivals.add(event);
      case DebugEvent.Resumed _ -> moving = true;
      case DebugEvent.Output(DebugEvent.Channel channel, String text) -> {
        if (channel != DebugEvent.Channel.PREVIEW) {
          show(text);
        }
      }
      case DebugEvent.BreakpointChanged _,
          DebugEvent.SourceLoaded _,
          DebugEvent.Progress _,
          DebugEvent.Found _,
          DebugEvent.Saved _ -> {}
    }
  }

  private synchronized void show(String text) {
    keyboard.show(text);
    atLineStart = text.isEmpty() ? atLineStart : text.endsWith("\n");
  }
}
