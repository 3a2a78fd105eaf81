package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.Task;
import cldb.debugger.motion.Surveys;
import cldb.debugger.value.FrameCursor;
import cldb.debugger.value.KernelFrame;
import cldb.debugger.value.StoppedMemory;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.frontend.profile.Profile;
import cldb.platform.capture.Capture;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Range;

/** The launch of one stop. */
record LaunchInspector(KernelStop stop, DebuggedLaunch owner, StoppedMemory memory)
    implements StoppedLaunch {
  @Override
  public String kernel() {
    return owner.launch().kernel().name();
  }

  @Override
  public long number() {
    return owner.launch().number();
  }

  @Override
  public Range range() {
    NdRange range = owner.launch().range();
    List<Integer> dimensions = IntStream.range(0, range.dimensions()).boxed().toList();
    return new Range(
        dimensions.stream().map(range::globalOffset).toList(),
        dimensions.stream().map(range::globalSize).toList(),
        dimensions.stream()
            .map(dimension -> (long) range.localSize(dimension.intValue()))
            .toList());
  }

  @Override
  public Profile profile() {
    return owner.launch().kernel().program().profile();
  }

  @Override
  public int edits() {
    return stop.edits();
  }

  @Override
  public List<Buffer> buffers() {
    return memory.buffers();
  }

  @Override
  public byte[] read(long address, int count) {
    return memory.read(address, count);
  }

  @Override
  public boolean holds(long address, MemorySegment bytes) {
    return memory.holds(address, bytes);
  }

  @Override
  public void write(long address, byte[] bytes) {
    memory.write(address, bytes);
  }

  @Override
  public DataPlace place(long address, long bytes) {
    return memory.place(address, bytes);
  }

  @Override
  public DataPlace element(long address, long bytes) {
    return memory
        .element(address, bytes)
        .map(DataPlace.class::cast)
        .orElseGet(() -> place(address, bytes));
  }

  @Override
  public List<Row> across(String expression, CallFrame frame, Task task) {
    FrameCursor at = cursorOf(frame);
    return survey(task, surveys -> surveys.acrossGroup(expression.strip(), at));
  }

  /** A frame of the host's stands for the innermost one. */
  private FrameCursor cursorOf(CallFrame frame) {
    return frame instanceof KernelFrame call ? call.cursor() : FrameCursor.current(stop);
  }

  @Override
  public Optional<Motion> toWriter(DataPlace place, Task task) {
    return survey(task, surveys -> surveys.toWriter(place, owner.hasHistory()));
  }

  @Override
  public void survey(String expression, CallFrame frame, Samples samples, Task task) {
    FrameCursor at = cursorOf(frame);
    survey(
        task,
        surveys -> {
          surveys.acrossRange(expression.strip(), at, samples);
          return samples;
        });
  }

  @Override
  public Path capture(Path folder, Task task) {
    return survey(task, surveys -> surveys.atStart(() -> save(folder)));
  }

  private Path save(Path folder) {
    try {
      return Capture.save(owner.launch(), stop.program().inputs(), folder);
    } catch (IOException e) {
      throw new DebugException(
          "cannot save the launch in " + folder + ": " + FileErrors.reason(e), e);
    }
  }

  private <T> T survey(Task task, Function<Surveys, T> survey) {
    return stop.look(_ -> owner.survey(task, survey));
  }
}
