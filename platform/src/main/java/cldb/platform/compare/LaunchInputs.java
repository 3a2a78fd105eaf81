package cldb.platform.compare;

import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.memory.Buffer;
import cldb.frontend.CompileRequest;
import cldb.platform.capture.LaunchCopy;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one launch of a run starts from, so that it can be tried again and again on the side. */
final class LaunchInputs implements AutoCloseable {
  private final LaunchCopy saved;
  private final List<CompileRequest> sources;
  private final Program program;
  private final Map<Buffer, byte[]> variables;

  /** Tries share their program's variables with the run, which gets these values back. */
  private @Nullable Map<Buffer, byte[]> variablesOfTheRun;

  LaunchInputs(Launch launch, List<CompileRequest> sources) {
    this.saved = new LaunchCopy(launch);
    this.sources = sources;
    this.program = launch.kernel().program();
    this.variables = variablesNow();
  }

  /** A launch to run in place of the run's own: what it does to variables stays. */
  FilledLaunch forTheRun() {
    return new LaunchCopy(saved.launch());
  }

  /** A launch to run on the side. */
  private FilledLaunch afresh() {
    if (variablesOfTheRun == null) {
      variablesOfTheRun = variablesNow();
    }
    set(variables);
    return new LaunchCopy(saved.launch());
  }

  RoundingTrials trials() {
    return new RoundingTrials(this::afresh, sources, Duration.ZERO);
  }

  /** This launch, over what another of the same shape has in its buffers and images. */
  RoundingTrials trialsOver(LaunchInputs other) {
    return new RoundingTrials(
        () -> {
          FilledLaunch launch = afresh();
          List<Memory> into = launch.memories();
          List<Memory> from = other.saved.memories();
          for (int i = 0; i < into.size(); i++) {
            into.get(i).elements().memory().copyFrom(from.get(i).elements().memory());
          }
          return launch;
        },
        sources,
        Duration.ZERO);
  }

  private Map<Buffer, byte[]> variablesNow() {
    Map<Buffer, byte[]> values = new HashMap<>();
    for (Buffer variable : program.globalVariables().values()) {
      values.put(variable, variable.segment().toArray(ValueLayout.JAVA_BYTE));
    }
    return values;
  }

  private static void set(Map<Buffer, byte[]> values) {
    values.forEach((variable, bytes) -> variable.segment().copyFrom(MemorySegment.ofArray(bytes)));
  }

  @Override
  public void close() {
    if (variablesOfTheRun != null) {
      set(variablesOfTheRun);
    }
    saved.close();
  }
}
