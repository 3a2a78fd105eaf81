package cldb.platform.hazards;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.Unwritten;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.stack.HostStack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Knows the bytes of each memory that nobody has written, and tells the engine's launches. */
final class UnwrittenBytes {
  /** A memory whose unwritten bytes lie in more runs counts as written. */
  private static final int MOST_RUNS = 8192;

  /** Only those memories that have such bytes. */
  private final Map<LoggedMemory, Unwritten> memories = new HashMap<>();

  /** The buffers of the running launch that have been given their unwritten bytes. */
  private final List<Buffer> told = new ArrayList<>();

  /** For anything but a launch. */
  void starting(Entry entry) {
    switch (entry.command()) {
      case LoggedCommand.Create(LoggedMemory memory) -> {
        String name = memory.name();
        HostStack stack = entry.origin().stack();
        memories.put(
            memory,
            new Unwritten(
                ByteRanges.of(0, memory.size()),
                () -> name + stack.place().map(place -> ", made at " + place).orElse("")));
      }
      case LoggedCommand.Release(LoggedMemory memory) -> memories.remove(memory);
      case LoggedCommand.Write write -> overwrite(write.to());
      case LoggedCommand.Fill fill -> overwrite(fill.to());
      case LoggedCommand.Unmap unmap when unmap.writable() -> overwrite(unmap.area());
      case LoggedCommand.Copy copy -> copy(copy.from(), copy.to());
      default -> {}
    }
  }

  /** The launch's buffers say what it finds, and the memories here what it leaves. */
  void launch(LoggedCommand.Launch launch, Trials trials, Depth depth) {
    if (memories.isEmpty()) {
      return;
    }
    List<LoggedArgument.Memory> lacking = new ArrayList<>(0);
    for (LoggedArgument.Memory given : launch.memories()) {
      if (memories.containsKey(given.memory())) {
        lacking.add(given);
      }
    }
    if (lacking.isEmpty()) {
      return;
    }
    Optional<Map<Buffer, ByteRanges>> writes =
        lacking.stream().anyMatch(LoggedArgument.Memory::mayWrite)
            ? trials.possibleWrites(depth)
            : Optional.empty();
    if (launch.reachesEngine()) {
      for (LoggedArgument.Memory given : lacking) {
        Buffer root = given.memory().onEngine();
        root.setUnwritten(memories.get(given.memory()));
        told.add(root);
      }
    }
    for (LoggedArgument.Memory given : lacking) {
      LoggedMemory memory = given.memory();
      if (writes.isPresent()) {
        written(memory, writes.get().getOrDefault(memory.onEngine(), ByteRanges.NONE));
      } else {
        assumeWritten(given);
      }
    }
  }

  /** Code that has replaced the launch's own on the way may have written anything. */
  void launchEnded(LoggedCommand.Launch launch, boolean isReplaced) {
    if (isReplaced) {
      launch.memories().forEach(this::assumeWritten);
    }
    told.forEach(root -> root.setUnwritten(null));
    told.clear();
  }

  private void assumeWritten(LoggedArgument.Memory given) {
    if (given.mayWrite()) {
      written(given.memory(), ByteRanges.of(given.offset(), given.offset() + given.size()));
    }
  }

  private void overwrite(Area area) {
    if (memories.containsKey(area.memory())) {
      written(area.memory(), Regions.bytes(area.region()));
    }
  }

  private void written(LoggedMemory memory, ByteRanges bytes) {
    Unwritten before = memories.get(memory);
    if (before != null) {
      keep(memory, new Unwritten(before.bytes().minus(bytes), before.owner()));
    }
  }

  private void copy(Area from, Area to) {
    Unwritten source = memories.get(from.memory());
    overwrite(to);
    ByteRanges carried =
        source == null
            ? ByteRanges.NONE
            : Regions.carried(source.bytes(), from.region(), to.region());
    if (source != null && !carried.isEmpty()) {
      Unwritten target = memories.get(to.memory());
      keep(
          to.memory(),
          new Unwritten(
              target == null ? carried : target.bytes().plus(carried),
              from.memory().equals(to.memory())
                  ? source.owner()
                  : new Copied(to.memory().name(), source.owner())));
    }
  }

  private void keep(LoggedMemory memory, Unwritten unwritten) {
    if (unwritten.bytes().isEmpty() || unwritten.bytes().runs() > MOST_RUNS) {
      memories.remove(memory);
    } else {
      memories.put(memory, unwritten);
    }
  }

  /** Names a copy and the memory where its unwritten bytes began, and none of those between. */
  private record Copied(String name, Supplier<String> first) implements Supplier<String> {
    Copied {
      first = first instanceof Copied earlier ? earlier.first : first;
    }

    @Override
    public String get() {
      return name + ", which got a copy of unwritten bytes of " + first.get();
    }
  }
}
