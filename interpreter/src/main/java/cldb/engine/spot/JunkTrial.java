package cldb.engine.spot;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Journal;
import cldb.engine.memory.RawMemory;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells whether a use of unset local memory matters, by running its group with junk there.
 *
 * <p>Libraries read past the filled part of a tile, and throw away what comes of it. A device only
 * finds junk in such memory. An unset private variable is another matter, since compilers take
 * liberties with the code that uses it.
 */
final class JunkTrial {
  /** Large and negative as integers and as floats, a NaN, and a flag that was left set. */
  private static final int[] JUNK = {0x7E7E7E7E, 0xFEFEFEFE, 0xFFFFFFFF, 1};

  private static final long MOST_STEPS = 2 * SpotBudget.MOST_STEPS;

  private final Launch launch;
  private final Settings settings;
  private final Map<Long, Boolean> verdicts = new HashMap<>();
  private long spent;

  /** All that a group has done that others can see. */
  private record Outcome(Map<Long, ByteBuffer> stores, List<Object> events) {}

  JunkTrial(Launch launch, Settings.Tier tier) {
    this.launch = launch;
    this.settings = new Settings(CheckKind.defaults(), tier);
  }

  /** Tries the fault's group, and the last, which is often only partly filled. Leaves no trace. */
  boolean excuses(Fault fault) {
    return verdicts.computeIfAbsent(launch.range().groupOf(fault.workItem()), this::ignoresJunk)
        && verdicts.computeIfAbsent(launch.range().groupCount() - 1, this::ignoresJunk);
  }

  /** The steps of all trials so far. */
  long spent() {
    return spent;
  }

  boolean usesUnsetLocalMemory(Fault fault) {
    Fault.Related origin = fault.related();
    return fault.kind() == CheckKind.UNINITIALIZED
        && origin != null
        && isLocalMemory(origin.span());
  }

  private boolean isLocalMemory(Span declaration) {
    Stream<Variable> arguments =
        launch.kernel().parameters().stream()
            .filter(
                parameter ->
                    parameter.type() instanceof PointerType to && to.space() == AddressSpace.LOCAL);
    Stream<Variable> variables =
        launch.kernel().definition().body().variables().stream()
            .filter(variable -> variable.space() == AddressSpace.LOCAL);
    return Stream.concat(arguments, variables).anyMatch(local -> local.span().equals(declaration));
  }

  private boolean ignoresJunk(long group) {
    Optional<Outcome> plain = run(group, 0);
    return plain.isPresent()
        && IntStream.range(0, JUNK.length).allMatch(i -> run(group, JUNK[i]).equals(plain));
  }

  /** Empty if the group is too long to tell. */
  private Optional<Outcome> run(long id, int junk) {
    Witness witness = new Witness();
    try (BoundLaunch bound = new BoundLaunch(Lockstep.arrange(launch), settings);
        Journal journal = new Journal();
        InterpretedGroup group = new InterpretedGroup(bound, witness)) {
      List<Allocation> allocations = new ArrayList<>(bound.kernel().variables());
      for (int index = 0; index < launch.arguments().size(); index++) {
        Optional.ofNullable(group.allocation(launch.pointer(index))).ifPresent(allocations::add);
      }
      allocations.addAll(bound.memory().svm());
      bound.memory().journalTo(journal);
      bound.memory().watch(allocations.stream().filter(one -> one.buffer() != null).toList());
      group.begin(id);
      for (Allocation allocation : allocations) {
        if (allocation.space() == AddressSpace.LOCAL && !allocation.name().isEmpty()) {
          fill(group.addressOf(allocation), allocation.size(), junk);
        }
      }
      try {
        while (!group.isFinished() && group.executed() < MOST_STEPS) {
          group.advance(MOST_STEPS - group.executed());
        }
        return group.isFinished() ? Optional.of(witness.outcome()) : Optional.empty();
      } finally {
        spent += group.executed();
        journal.undoTo(0);
      }
    }
  }

  private static void fill(long address, long size, int word) {
    for (long i = 0; i < size; i++) {
      RawMemory.putByte(address + i, (byte) (word >>> i % Integer.BYTES * Byte.SIZE));
    }
  }

  private static final class Witness implements Monitor {
    private final Map<Long, Long> sizesOfStores = new HashMap<>();
    private final List<Object> events = new ArrayList<>();

    Outcome outcome() {
      Map<Long, ByteBuffer> stores = new HashMap<>();
      sizesOfStores.forEach(
          (address, size) ->
              stores.put(address, ByteBuffer.wrap(RawMemory.getBytes(address, size.intValue()))));
      return new Outcome(stores, events);
    }

    @Override
    public void access(GroupContext item, long address, long size, boolean isWrite) {
      if (isWrite) {
        sizesOfStores.merge(address, size, Math::max);
      }
    }

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      events.add(kind);
    }

    @Override
    public void print(byte[] text) {
      events.add(ByteBuffer.wrap(text));
    }

    @Override
    public void notice(String message) {}
  }
}
