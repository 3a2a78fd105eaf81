package cldb.debugger.buffers;

import cldb.debugger.DebugException;
import cldb.debugger.Task;
import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.platform.data.Elements;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Lists the elements of a buffer that meet a condition. It runs on copies, so it changes nothing.
 */
public final class ElementSearch {
  private static final int ELEMENTS_LISTED = 100;
  private static final long GROUP_SIZE = 256;
  private static final long POLL_MILLISECONDS = 20;

  private ElementSearch() {}

  /** How many there are, and the first of them. */
  public static String run(String text, BufferNames names, Task task) {
    var condition = new ElementCondition(text, names);
    Kernel kernel = compile(condition);
    long count = condition.buffer().count();
    var buffers = new ArrayList<Buffer>();
    try {
      buffers.add(Buffer.allocate(count));
      for (Elements input : condition.arguments()) {
        buffers.add(Buffer.allocate(input.memory().byteSize()));
        buffers.getLast().segment().copyFrom(input.memory());
      }
      launch(kernel, count, buffers, task);
      return list(condition, buffers.getFirst());
    } catch (ResourceException e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    } finally {
      buffers.forEach(Buffer::close);
    }
  }

  /** A condition on vectors is met if any component meets it. */
  private static Kernel compile(ElementCondition condition) {
    Compilation scalar = build(condition.kernel("%s"));
    return scalar
        .unit()
        .or(() -> build(condition.kernel("any((%s) != 0)")).unit())
        .flatMap(unit -> new Program(unit).kernel("find"))
        .orElseThrow(
            () ->
                new DebugException(
                    scalar.diagnostics().stream()
                        .filter(Diagnostic::isError)
                        .map(Diagnostic::message)
                        .findFirst()
                        .orElse("this is no condition")));
  }

  private static Compilation build(String source) {
    return Program.compiler()
        .build(new CompileRequest(SourceFile.of("<condition>", source), "", Path.of("")));
  }

  private static void launch(Kernel kernel, long count, List<Buffer> buffers, Task task) {
    long[] size = {(count / GROUP_SIZE + 1) * GROUP_SIZE};
    var range = new NdRange(new long[1], size, new long[] {GROUP_SIZE});
    List<Argument> arguments =
        buffers.stream().<Argument>map(it -> new Argument.Memory(it, Access.READ_WRITE)).toList();
    var run =
        new PlainRun(
            new Launch(kernel, range, arguments, 1),
            Settings.defaults().without(Spots.KINDS),
            _ -> {});
    List<FaultCount> faults;
    try (var watcher = Executors.newSingleThreadScheduledExecutor()) {
      Runnable heed =
          () -> {
            if (task.isCancelled()) {
              run.cancel();
            }
          };
      var _ = watcher.scheduleWithFixedDelay(heed, 0, POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
      faults = run.run();
    }
    if (task.isCancelled()) {
      throw new DebugException("cancelled");
    }
    if (!faults.isEmpty()) {
      throw new DebugException(
          "the condition fails for element %d: %s"
              .formatted(
                  faults.getFirst().first().workItem().x(), faults.getFirst().first().message()));
    }
  }

  private static String list(ElementCondition condition, Buffer met) {
    Elements buffer = condition.buffer();
    var lines = new StringJoiner("\n", "\n", "").setEmptyValue("");
    long found = 0;
    for (long i = 0; i < met.size(); i++) {
      if (met.segment().get(ValueLayout.JAVA_BYTE, i) != 0 && found++ < ELEMENTS_LISTED) {
        lines.add("%s[%d] = %s".formatted(condition.bufferName(), i, buffer.text(i)));
      }
    }
    return "%d of %d elements%s%s"
        .formatted(
            found,
            met.size(),
            found > ELEMENTS_LISTED ? "; the first " + ELEMENTS_LISTED + ":" : "",
            lines);
  }
}
