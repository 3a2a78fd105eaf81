package cldb.platform.recording;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.platform.log.LoggedCommand;
import cldb.platform.programs.BuiltProgram;
import java.util.List;
import java.util.Optional;

/** Hides the engine's form of a program, so that no listener tries a launch that does not fit. */
record DeviceOnly(BuiltProgram program) implements BuiltProgram {
  static LoggedCommand.Launch of(LoggedCommand.Launch launch) {
    return new LoggedCommand.Launch(
        launch.number(),
        launch.nth(),
        new DeviceOnly(launch.program()),
        launch.kernelName(),
        launch.range(),
        launch.arguments(),
        launch.svm(),
        LoggedCommand.Side.DEVICE);
  }

  @Override
  public Optional<Program> onEngine() {
    return Optional.empty();
  }

  @Override
  public String id() {
    return program.id();
  }

  @Override
  public String options() {
    return program.options();
  }

  @Override
  public List<CompileRequest> inputs() {
    return program.inputs();
  }

  @Override
  public Compilation compilation() {
    return program.compilation();
  }
}
