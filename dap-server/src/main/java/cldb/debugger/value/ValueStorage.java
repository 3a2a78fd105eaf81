package cldb.debugger.value;

import cldb.debugger.DebugException;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Register;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.Type;
import java.util.Arrays;
import java.util.List;

/** Where a value's bytes are. */
sealed interface ValueStorage {
  byte[] read(Type type, FrameCursor frame);

  void write(Type type, byte[] bytes, FrameCursor frame);

  /** Whether the uninitialized check is on and knows that nothing was stored here. */
  boolean isUninitialized(Type type, FrameCursor frame);

  /** A component, member or element. */
  ValueStorage part(long offset, Type type);

  record InMemory(long pointer) implements ValueStorage {
    @Override
    public byte[] read(Type type, FrameCursor frame) {
      return frame.inWorkItem(view -> view.read(pointer, type.size()));
    }

    @Override
    public void write(Type type, byte[] bytes, FrameCursor frame) {
      frame.inWorkItem(
          view -> {
            view.write(pointer, bytes);
            return view;
          });
    }

    @Override
    public boolean isUninitialized(Type type, FrameCursor frame) {
      return frame.inWorkItem(view -> view.uninitialized(pointer, type.size()) != null);
    }

    @Override
    public ValueStorage part(long offset, Type type) {
      return new InMemory(Pointers.add(pointer, offset));
    }
  }

  record InRegisters(List<Register> components) implements ValueStorage {
    @Override
    public byte[] read(Type type, FrameCursor frame) {
      return Components.toBytes(
          type, frame.inFrame(at -> components.stream().mapToLong(at::read).toArray()));
    }

    @Override
    public void write(Type type, byte[] bytes, FrameCursor frame) {
      long[] bits = Components.fromBytes(type, bytes);
      frame.inFrame(
          at -> {
            for (int component = 0; component < bits.length; component++) {
              at.write(components.get(component), bits[component]);
            }
            return at;
          });
    }

    @Override
    public boolean isUninitialized(Type type, FrameCursor frame) {
      return frame.inFrame(
          at -> components.stream().anyMatch(component -> at.uninitialized(component) != null));
    }

    @Override
    public ValueStorage part(long offset, Type type) {
      return new InRegisters(List.of(components.get((int) (offset / type.size()))));
    }
  }

  /** The result of an expression, which is stored nowhere in the kernel. */
  final class Temporary implements ValueStorage {
    private final byte[] bytes;

    Temporary(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public byte[] read(Type type, FrameCursor frame) {
      return bytes;
    }

    @Override
    public void write(Type type, byte[] changed, FrameCursor frame) {
      throw new DebugException("this value is not stored in a variable, so it cannot be set");
    }

    @Override
    public boolean isUninitialized(Type type, FrameCursor frame) {
      return false;
    }

    @Override
    public ValueStorage part(long offset, Type type) {
      return new Temporary(Arrays.copyOfRange(bytes, (int) offset, (int) (offset + type.size())));
    }
  }
}
