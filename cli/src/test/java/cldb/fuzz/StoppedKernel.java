package cldb.fuzz;

import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugSettings;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.Source;
import cldb.debugger.Target.Kernel;
import cldb.debugger.session.DebugSession;
import cldb.engine.Settings.Tier;
import cldb.frontend.profile.ProfileChoice;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A debugger that is stopped among variables of every kind, in the first of three groups. The group
 * after a stop is interpreted, so it takes a third to run compiled code.
 */
final class StoppedKernel implements AutoCloseable {
  static final String LAUNCH =
      """
      { "source": "values.cl", "globalSize": 6, "localSize": 2, "kernelArgs":
        { "out": { "count": 6 }, "particles": { "count": 2 }, "shared": { "count": 2 } } }
      """;

  private final BlockingQueue<DebugEvent> moments = new LinkedBlockingQueue<>();
  private final Path folder;
  private final int lineNumber;
  final Debugger debugger = new DebugSession(this::hear);

  StoppedKernel(Path folder) throws IOException {
    this.folder = folder;
    this.lineNumber = writeSource(folder);
    restart();
  }

  /** Writes the kernel into a folder, and gives the line to stop at. */
  static int writeSource(Path folder) throws IOException {
    String source = Examples.files("dap-server/src/test", "values.cl").getFirst();
    // Its endless loop would take an expression all its steps, and most of the time of a run.
    Files.writeString(folder.resolve("values.cl"), source.replace("n |= 1", "n /= 2"));
    return (int) source.substring(0, source.indexOf("@shown")).lines().count();
  }

  /** The words of the language, and the names that are in scope at the stop. */
  List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.languageWords());
    words.addAll(Examples.lines("numbers.txt"));
    words.addAll(Examples.matches("dap-server/src/test", "values.cl", "(\\w+)"));
    words.addAll(Examples.matches("interpreter/src/test", "*.cl", "(\\b\\w+\\(|\\(\\w+\\))"));
    return words;
  }

  /** The line of the stop. */
  BreakpointRequest.Where line() {
    Source source = debugger.sources().getFirst();
    return new BreakpointRequest.Line(source, lineNumber, 0);
  }

  /** Forgets all breakpoints and edits. */
  void restart() {
    if (debugger.currentStop().isPresent()) {
      debugger.terminate();
      await();
    }
    setBreakpoints(List.of());
    debugger.start(
        new Kernel(JsonParser.parseString(LAUNCH).getAsJsonObject(), folder),
        settings(true, Tier.JVM));
    await();
    setBreakpoints(List.of(new BreakpointRequest(line(), "")));
    move(Motion.Simple.CONTINUE);
    setBreakpoints(List.of());
  }

  List<Breakpoint> setBreakpoints(List<BreakpointRequest> requests) {
    return debugger.breakpoints().replace(_ -> true, requests);
  }

  void move(Motion motion) {
    debugger.resume(motion);
    await();
  }

  @Override
  public void close() {
    debugger.close();
  }

  private void hear(DebugEvent event) {
    if (event instanceof DebugEvent.Stopped || event instanceof DebugEvent.Exited) {
      moments.add(event);
    }
  }

  private void await() {
    try {
      moments.take();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static DebugSettings settings(boolean stopOnEntry, Tier tier) {
    return new DebugSettings(
        stopOnEntry, null, null, false, tier, null, null, null, null, ProfileChoice.NONE);
  }
}
