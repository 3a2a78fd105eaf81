package cldb.platform.recording;

import cldb.engine.Program;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Pointers;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.ProfileFile;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.sources.SourceNames;
import cldb.platform.spec.ClException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A program that is built from the sources and headers in a recording, and from no other file. */
public final class RecordedProgram implements BuiltProgram {
  private final String id;
  private final String options;
  private final Compilation compilation;
  private final Optional<Program> onEngine;

  private RecordedProgram(
      String id, String options, Compilation compilation, Optional<Program> onEngine) {
    this.id = id;
    this.options = options;
    this.compilation = compilation;
    this.onEngine = onEngine;
  }

  static RecordedProgram read(Fields json, FrameReader frames, AllocationIds ids) {
    long most = Math.min(frames.remaining(), Integer.MAX_VALUE - Byte.SIZE);
    byte[] binary = new byte[(int) json.number("size", 0, most)];
    frames.bytes(MemorySegment.ofArray(binary));
    List<CompileRequest> sources = sources(binary, json.optionalText("profile"));
    SourceNames.suggestFiles(sources, json.texts("files"));
    Compilation compilation = Program.compiler().link(sources);
    if (json.has("firstVariableId")) {
      ids.continueVariablesAt(
          (int)
              json.number(
                  "firstVariableId", Pointers.FIRST_PROGRAM_VARIABLE, Pointers.FIRST_BUFFER));
    }
    return new RecordedProgram(
        json.text("name"),
        json.text("options"),
        compilation,
        compilation.unit().map(unit -> new Program(unit, ids)));
  }

  private static List<CompileRequest> sources(byte[] binary, Optional<String> played) {
    try {
      Profile profile =
          played.map(text -> ProfileFile.parse(text, Path.of("profile"))).orElse(Profile.OWN);
      return ProgramBinary.decode(binary).inputs().stream()
          .map(input -> SourceNames.restore(input.withProfile(profile)))
          .toList();
    } catch (ClException | LaunchFileException _) {
      throw new Damage("a program cannot be read");
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String options() {
    return options;
  }

  @Override
  public Compilation compilation() {
    return compilation;
  }

  @Override
  public Optional<Program> onEngine() {
    return onEngine;
  }

  @Override
  public List<CompileRequest> inputs() {
    return compilation.inputs();
  }
}
