package cldb.engine.jit;

import cldb.engine.Argument;
import cldb.engine.bytecode.Operation;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.OpaqueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What vector code takes for granted about its launches, beyond their {@link Shape}. */
final class VectorShape {
  /** Whether each group begins at a multiple of the lanes. */
  final boolean hasAlignedIds;

  /** Whether no two work-items can meet in a buffer. */
  final boolean keepsItemsApart;

  /** By the parameter's component. */
  private final Map<Integer, Long> samplers = new HashMap<>();

  private final List<Integer> imageFormats = new ArrayList<>();

  VectorShape(BoundLaunch launch, boolean keepsItemsApart) {
    this.keepsItemsApart = keepsItemsApart;
    hasAlignedIds =
        (launch.range().globalOffset(0) | launch.range().localSize(0)) % VectorFrame.LANES == 0;
    int component = 0;
    for (Variable parameter : launch.launch().kernel().parameters()) {
      if (parameter.type() == OpaqueType.SAMPLER) {
        samplers.put(component, launch.parameter(component));
      }
      component += parameter.type().components();
    }
    for (Argument argument : launch.launch().arguments()) {
      if (argument instanceof Argument.ImageMemory memory) {
        Collections.addAll(
            imageFormats,
            memory.image().shape().ordinal(),
            memory.image().channelOrder(),
            memory.image().channelType());
      }
    }
  }

  /** By slot, the invariants that are constants for vector code. */
  Map<Integer, Long> constants(Invariants invariants) {
    Map<Integer, Long> constants = new HashMap<>();
    invariants
        .slots()
        .forEach(
            (key, slot) -> {
              if (key.getFirst().equals("component") && samplers.containsKey(key.getLast())) {
                constants.put(slot, samplers.get(key.getLast()));
              }
              // It has its own code for each format, and so needs no short cut for the plain ones.
              else if (key.getFirst() instanceof Operation query
                  && query.method().getName().equals("plainWidth")) {
                constants.put(slot, 0L);
              }
            });
    return constants;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof VectorShape that
        && hasAlignedIds == that.hasAlignedIds
        && keepsItemsApart == that.keepsItemsApart
        && samplers.equals(that.samplers)
        && imageFormats.equals(that.imageFormats);
  }

  @Override
  public int hashCode() {
    return samplers.hashCode() * 31 + imageFormats.hashCode();
  }
}
