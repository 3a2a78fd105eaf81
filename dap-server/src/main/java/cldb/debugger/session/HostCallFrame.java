package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.Value;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/** A function of the host's. cldb knows its place, but not its variables. */
record HostCallFrame(HostFrame frame) implements CallFrame {
  static List<CallFrame> allOf(HostStack stack) {
    return stack.frames().stream().<CallFrame>map(HostCallFrame::new).toList();
  }

  /** With no file to open, the name says where the function is. */
  @Override
  public String name() {
    return position().isPresent() ? frame.function() : frame.toString();
  }

  @Override
  public Optional<Position> position() {
    return frame
        .path()
        .filter(Files::isRegularFile)
        .map(path -> new Position(new Source.File(path), frame.line(), 1));
  }

  @Override
  public boolean isInHost() {
    return true;
  }

  @Override
  public boolean isLibraryCode() {
    return frame.owner() != HostFrame.Owner.PROGRAM;
  }

  @Override
  public Value evaluate(String expression) {
    throw new DebugException(
        "expressions need a frame in a kernel, and '" + frame.function() + "' is in the host");
  }
}
