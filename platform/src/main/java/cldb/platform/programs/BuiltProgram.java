package cldb.platform.programs;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.types.AddressSpace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An executable that a host has built or linked. */
public interface BuiltProgram {
  /** Its id in the trace and among the objects, such as {@code program#2}. */
  String id();

  /** The build options as the host gave them. */
  String options();

  /** The host's working directory when it built. */
  default Path workingDirectory() {
    return inputs().getFirst().workingDirectory();
  }

  /**
   * The engine's form of it; empty when only the real device could compile it. With a real device,
   * the first call compiles.
   */
  Optional<Program> onEngine();

  /** Its sources and their options. With a real device their headers have not been read. */
  List<CompileRequest> inputs();

  /** What cldb's own compiler made of it, with its files, and its errors if it failed. */
  Compilation compilation();

  /**
   * Whether it has variables that keep what one launch gives them for the next. Only from OpenCL C
   * 2.0 on can it have any, so other programs need not be compiled to tell.
   */
  default boolean keepsVariables() {
    return inputs().stream().anyMatch(input -> input.options().matches("(?s).*-cl-std=CL[23].*"))
        && compilation().unit().stream()
            .flatMap(unit -> unit.variables().stream())
            .anyMatch(
                variable ->
                    variable.space() == AddressSpace.GLOBAL && !variable.declared().isConst());
  }
}
