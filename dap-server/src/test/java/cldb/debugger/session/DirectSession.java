package cldb.debugger.session;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.dap.Fixtures;
import cldb.dap.Json;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.Position;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.Target;
import cldb.debugger.Value;
import cldb.engine.Settings;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Drives the debugger with no protocol in between, waiting for each stop. */
final class DirectSession implements AutoCloseable {
  private final BlockingQueue<DebugEvent> moments = new LinkedBlockingQueue<>();
  private final StringBuffer printed = new StringBuffer();
  final Debugger debugger = new DebugSession(this::hear);

  /** Stops at the kernel's first statement. */
  DirectSession(Json kernel, Settings.Tier tier) {
    debugger.start(new Target.Kernel(kernel.object(), Path.of("")), Fixtures.settings(true, tier));
    assertTrue(await());
  }

  /** Tells whether it stopped again. */
  boolean move(Motion motion) {
    debugger.resume(motion);
    return await();
  }

  String printed() {
    return printed.toString();
  }

  /** All that can be seen at this stop: every frame, every variable, and every buffer. */
  String state() {
    Stop stop = debugger.stop();
    var state = new StringJoiner("\n").add(String.valueOf(stop.thread().workItem()));
    for (CallFrame frame : stop.frames()) {
      Position position = frame.position().orElseThrow();
      state.add(frame.name() + " " + position + ":" + position.column());
      frame.scopes().stream()
          .flatMap(group -> group.variables().stream())
          .filter(value -> value.expression().isPresent())
          .forEach(value -> state.add(value.name() + " = " + value.text(Value.Radix.DECIMAL)));
    }
    for (StoppedLaunch.Buffer buffer : stop.launch().buffers()) {
      state.add(
          buffer.name()
              + " "
              + HexFormat.of()
                  .formatHex(stop.launch().read(buffer.address(), (int) buffer.bytes())));
    }
    return state.toString();
  }

  @Override
  public void close() {
    debugger.close();
  }

  private void hear(DebugEvent event) {
    if (event instanceof DebugEvent.Stopped || event instanceof DebugEvent.Exited) {
      moments.add(event);
    } else if (event instanceof DebugEvent.Output output
        && output.channel() != DebugEvent.Channel.CONSOLE) {
      printed.append(output.text());
    }
  }

  private boolean await() {
    try {
      DebugEvent event = moments.poll(60, TimeUnit.SECONDS);
      assertNotNull(event, "neither stopped nor ended");
      return event instanceof DebugEvent.Stopped;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
