package cldb.engine.lockstep;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Function;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.schedule.Meeting;
import cldb.engine.sharing.LaneSharing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The forms of one kernel that its launches have needed. */
public final class Lockstep {
  /** Covers the few sets of sizes that a host goes back and forth between. */
  private static final int LAUNCHES_KEPT = 64;

  private final Kernel kernel;
  private final LinkedHashMap<List<Object>, Kernel> byLaunch = new LinkedHashMap<>(4, 0.75f, true);
  private final Map<BitSet, Kernel> byJoins = new HashMap<>();

  private Lockstep(Kernel kernel) {
    this.kernel = kernel;
  }

  /** The launch with the joins that it needs, which mostly are none. */
  public static Launch arrange(Launch launch) {
    Kernel kernel = launch.kernel();
    Function code = kernel.function();
    boolean needsNone = !launch.range().schedule().lockstep() && !code.has(Meeting.SUB_GROUP);
    if (needsNone || code.has(Meeting.JOIN) || code.has(Meeting.SPIN)) {
      return launch;
    }
    Kernel joined =
        kernel.derived(Lockstep.class, Lockstep.class, () -> new Lockstep(kernel)).formFor(launch);
    return launch.withKernel(joined);
  }

  private synchronized Kernel formFor(Launch launch) {
    if (!launch.range().schedule().lockstep()) {
      return withJoins(new BitSet());
    }
    Kernel form =
        byLaunch.computeIfAbsent(
            likeness(launch), _ -> joinsOf(launch).map(this::withJoins).orElse(kernel));
    if (byLaunch.size() > LAUNCHES_KEPT) {
      byLaunch.pollFirstEntry();
    }
    return form;
  }

  private Optional<BitSet> joinsOf(Launch launch) {
    try (BoundLaunch bound = new BoundLaunch(launch, new Settings(Set.of(), Settings.Tier.AUTO))) {
      return new Hazards(kernel.function(), LaneSharing.of(bound)).joins();
    }
  }

  private Kernel withJoins(BitSet accesses) {
    return byJoins.computeIfAbsent(
        accesses,
        _ -> {
          Function code = Joins.add(kernel.function(), accesses, kernel.program().variables());
          return code == kernel.function() ? kernel : kernel.withCode(code);
        });
  }

  /** All of a launch that can decide which bytes its work-items touch. */
  private static List<Object> likeness(Launch launch) {
    List<Object> likeness = new ArrayList<>();
    NdRange range = launch.range();
    for (int d = 0; d < 3; d++) {
      likeness.add(List.of(range.globalOffset(d), range.globalSize(d), range.localSize(d)));
    }
    likeness.add(range.dimensions());
    List<Buffer> roots = new ArrayList<>();
    for (Argument argument : launch.arguments()) {
      likeness.add(
          switch (argument) {
            case Argument.Value value -> ByteBuffer.wrap(value.bytes().clone());
            case Argument.Memory(Buffer buffer, var _) -> {
              roots.add(buffer.root());
              yield List.of(roots.indexOf(buffer.root()), buffer.offsetInRoot(), buffer.size());
            }
            case Argument.SvmPointer(long address) ->
                launch.svm().stream()
                    .filter(svm -> svm.holds(address))
                    .map(svm -> List.of(address, svm.address(), svm.end()))
                    .toList();
            case Argument.LocalMemory local -> local.size();
            case Argument.NullPointer _, Argument.ImageMemory _ -> argument.getClass();
          });
    }
    return likeness;
  }
}
