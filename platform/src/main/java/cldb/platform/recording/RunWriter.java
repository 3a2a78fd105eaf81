package cldb.platform.recording;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.platform.executor.Region;
import cldb.platform.launchfile.ProfileWriter;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.programs.Build;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.sources.SourceNames;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides what a replay needs of each command, and writes that. Commands come one at a time. */
final class RunWriter {
  /** Summing up so many bytes takes less than any launch, or than any work-item, does. */
  private static final long CHEAP_DIGEST_BYTES = 256 << 10;

  private static final long CHEAP_DIGEST_BYTES_PER_ITEM = 64;

  private final FrameWriter frames;
  private final Consumer<String> notes;
  private final OriginJson origins = new OriginJson();
  private final LaunchJson launches = new LaunchJson();
  private final Map<BuiltProgram, Integer> programs = new HashMap<>();
  private int programCount;

  /** How many more bytes of a device's outputs are kept; negative once some did not fit. */
  private long room;

  private @Nullable CommandOutputs outputs;
  private boolean isAltered;

  RunWriter(FrameWriter frames, long outputBytes, Consumer<String> notes) {
    this.frames = frames;
    this.room = outputBytes;
    this.notes = notes;
  }

  long latestLaunch() {
    return launches.latest();
  }

  /** A launch is saved before it runs, since it may be the one that hangs or crashes. */
  void starting(Entry entry) {
    if (entry.command() instanceof LoggedCommand.Launch launch) {
      line(launches.write(launch, numberOf(launch.program())), entry);
      frames.commit();
      isAltered = false;
      outputs = CommandOutputs.of(launch);
      if (launch.side() == LoggedCommand.Side.DEVICE
          && (room >= 0 || EngineFit.kernelOf(launch).isEmpty())) {
        outputs.remember();
      }
    } else if (entry.command() instanceof LoggedCommand.Write write && write.isWholesale()) {
      outputs = CommandOutputs.of(write.to());
      outputs.remember();
    }
  }

  /** The running launch will not give what its kernel and its inputs would. */
  void alter() {
    isAltered = true;
  }

  void ended(Entry entry, boolean completed) {
    try (CommandOutputs changed = outputs) {
      outputs = null;
      switch (entry.command()) {
        case LoggedCommand.Launch launch when changed != null ->
            outcome(launch, changed, completed);
        case LoggedCommand.Write write -> write(entry, write, changed);
        default -> {
          line(MemoryCommands.write(entry.command()), entry);
          frames.commit();
        }
      }
    }
  }

  private void write(Entry entry, LoggedCommand.Write write, @Nullable CommandOutputs changed) {
    JsonObject json = MemoryCommands.write(write);
    if (changed == null) {
      line(json, entry);
      Region region = write.to().region();
      MemorySegment bytes = write.to().memory().toRead(region.start(), region.span());
      region.forEachRun(region, (at, _, size) -> frames.bytes(bytes.asSlice(at, size)));
    } else {
      long[] changes = changed.changes();
      json.add("changes", Fields.array(changes));
      line(json, entry);
      changed.forEach(changes, frames::bytes);
    }
    frames.commit();
  }

  private void outcome(LoggedCommand.Launch launch, CommandOutputs changed, boolean completed) {
    boolean repeats = launch.side() == LoggedCommand.Side.ENGINE && completed && !isAltered;
    JsonObject json = MemoryCommands.line("outcome");
    if (!completed) {
      json.addProperty("failed", true);
    }
    if (!repeats
        || changed.size()
            <= CHEAP_DIGEST_BYTES + CHEAP_DIGEST_BYTES_PER_ITEM * launch.range().workItems()) {
      json.addProperty("digest", changed.digest());
    }
    if (repeats) {
      frames.line(json); // It can wait for the next command.
      return;
    }
    Optional<long[]> kept = changesToKeep(launch, changed);
    kept.ifPresent(changes -> json.add("changes", Fields.array(changes)));
    frames.line(json);
    kept.ifPresent(changes -> changed.forEach(changes, frames::bytes));
    frames.commit();
  }

  private Optional<long[]> changesToKeep(LoggedCommand.Launch launch, CommandOutputs changed) {
    if (EngineFit.kernelOf(launch).isEmpty()) {
      return Optional.of(changed.changes()); // Nothing could stand in for them.
    }
    if (room < 0) {
      return Optional.empty();
    }
    long[] changes = changed.changes();
    room -= CommandOutputs.newBytes(changes);
    if (room >= 0) {
      return Optional.of(changes);
    }
    notes.accept(
        "from launch %d on, the recording holds only digests of the outputs; --record-outputs keeps more"
            .formatted(launch.number()));
    return Optional.empty();
  }

  private int numberOf(BuiltProgram program) {
    Integer known = programs.get(program);
    if (known != null) {
      return known;
    }
    programs.put(program, ++programCount);
    List<CompileRequest> inputs = program.compilation().inputs();
    byte[] binary =
        new ProgramBinary(
                Build.Product.EXECUTABLE, inputs.stream().map(SourceNames::toStore).toList())
            .encode();
    var files = new JsonArray();
    inputs.forEach(
        input -> SourceNames.filesOf(input.source()).forEach(file -> files.add(file.toString())));
    JsonObject json = MemoryCommands.line("program");
    json.addProperty("program", programCount);
    json.addProperty("name", program.id());
    json.addProperty("options", program.options());
    if (!ProfileWriter.isOwn(inputs.getFirst().profile())) {
      json.addProperty("profile", ProfileWriter.text(inputs.getFirst().profile()));
    }
    json.add("files", files);
    json.addProperty("size", binary.length);
    program
        .onEngine()
        .map(Program::firstVariableId)
        .ifPresent(id -> json.addProperty("firstVariableId", id));
    frames.line(json);
    frames.bytes(MemorySegment.ofArray(binary));
    return programCount;
  }

  void released(BuiltProgram program) {
    Integer number = programs.remove(program);
    if (number != null) {
      JsonObject json = MemoryCommands.line("forget");
      json.addProperty("program", number);
      frames.line(json);
    }
  }

  void end(Optional<String> crash) {
    JsonObject json = MemoryCommands.line("end");
    crash.ifPresent(cause -> json.addProperty("crash", cause));
    frames.line(json);
    frames.commit();
  }

  private void line(JsonObject command, Entry entry) {
    command.add("by", origins.write(entry.origin()));
    frames.line(command);
  }
}
