package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Value;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A frame with no code: an API call, or a word on where a thread is. */
record LabelFrame(String name, @Nullable Supplier<String> text) implements CallFrame {
  LabelFrame(String name) {
    this(name, null);
  }

  @Override
  public Optional<Supplier<String>> account() {
    return Optional.ofNullable(text);
  }

  @Override
  public Optional<Position> position() {
    return Optional.empty();
  }

  @Override
  public Value evaluate(String expression) {
    throw new DebugException("expressions need a frame in a kernel, and this is " + name);
  }
}
