package cldb.debugger.value;

import cldb.debugger.DataPlace;
import cldb.debugger.Value;
import cldb.engine.Launch;
import cldb.engine.memory.Buffer;
import cldb.engine.replay.Watchpoint;
import cldb.frontend.types.Type;
import java.util.Optional;

/** Storage that was named at one stop, and can be found again in that launch and in others. */
public final class WatchedPlace implements DataPlace {
  /** Finds the place in a launch that has it. */
  @FunctionalInterface
  interface Finder {
    Optional<Watchpoint> find(Launch launch, boolean reads, boolean writes);
  }

  private final long number;
  private final String description;
  private final Type type;
  private final Finder finder;

  WatchedPlace(long number, String description, Type type, Finder finder) {
    this.number = number;
    this.description = description;
    this.type = type;
    this.finder = finder;
  }

  @Override
  public String id() {
    return "place-" + number;
  }

  long number() {
    return number;
  }

  @Override
  public String description() {
    return description;
  }

  /** What it holds just after an access, unless this launch has only a part of it. */
  public Optional<String> textAt(Watchpoint accessed, StoppedAccess access) {
    FrameCursor frame = FrameCursor.current(access);
    Optional<ValueStorage> storage =
        switch (accessed) {
          case Watchpoint.OnMemory memory when memory.size() == type.size() ->
              Optional.of(new ValueStorage.InMemory(memory.pointer()));
          case Watchpoint.OnRegisters registers
              when registers.function().equals(frame.codePoint().function()) ->
              Optional.of(new ValueStorage.InRegisters(registers.components()));
          default -> Optional.empty();
        };
    return storage.map(at -> new KernelValue("", "", type, at, frame).text(Value.Radix.DECIMAL));
  }

  /** Empty when the launch cannot touch this place. */
  public Optional<Watchpoint> in(Launch launch, boolean reads, boolean writes) {
    return finder.find(launch, reads, writes);
  }

  /** The same value, where it lay before it was copied. */
  public WatchedPlace movedTo(String name, Buffer root, long offset, long size) {
    return new WatchedPlace(number, name, type, DataPlaces.inBuffer(root, offset, size));
  }
}
