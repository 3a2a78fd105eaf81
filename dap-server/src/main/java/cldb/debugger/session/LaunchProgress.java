package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.engine.Launch;
import java.util.function.Consumer;

/** Tells how far a launch has come, once it has run for long enough to be waited for. */
final class LaunchProgress {
  private static final long QUIET_NANOS = 1_000_000_000;
  private static final long INTERVAL_NANOS = 250_000_000;

  private final Launch launch;
  private final Consumer<DebugEvent> events;
  private boolean moving;
  private boolean shown;
  private long due;

  LaunchProgress(Launch launch, Consumer<DebugEvent> events) {
    this.launch = launch;
    this.events = events;
  }

  synchronized void begin() {
    moving = true;
    due = System.nanoTime() + QUIET_NANOS;
  }

  synchronized void report(double fraction) {
    if (moving && System.nanoTime() - due >= 0 && fraction < 1) {
      due = System.nanoTime() + INTERVAL_NANOS;
      shown = true;
      send(fraction);
    }
  }

  synchronized void end() {
    moving = false;
    if (shown) {
      shown = false;
      send(1);
    }
  }

  private void send(double fraction) {
    String title = "Kernel " + launch.kernel().name() + ", launch " + launch.number();
    events.accept(new DebugEvent.Progress(launch.number(), title, fraction));
  }
}
