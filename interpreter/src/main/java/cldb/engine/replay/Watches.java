package cldb.engine.replay;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Operand;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.LinkedCode;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Matches accesses against watchpoints. Compiled code reports accesses to watched buffers; a group
 * whose own memory or registers are watched is interpreted.
 */
final class Watches {
  private final BoundLaunch launch;
  private final List<Bytes> onMemory = new ArrayList<>();
  private final List<Watchpoint.OnRegisters> onRegisters = new ArrayList<>();
  private final Set<Long> ownGroups = new HashSet<>();

  private record Bytes(Watchpoint.OnMemory watchpoint, Allocation allocation) {}

  Watches(BoundLaunch launch, List<Watchpoint> watchpoints) {
    this.launch = launch;
    for (Watchpoint watchpoint : watchpoints) {
      switch (watchpoint) {
        case Watchpoint.OnMemory bytes -> {
          Allocation allocation = launch.memory().at(bytes.pointer());
          if (allocation != null && (allocation.buffer() != null || own(bytes.owner()))) {
            onMemory.add(new Bytes(bytes, allocation));
          }
        }
        case Watchpoint.OnRegisters components -> {
          if (own(components.owner())) {
            onRegisters.add(components);
          }
        }
      }
    }
  }

  private boolean own(WorkItemId owner) {
    boolean exists = launch.range().contains(owner);
    if (exists) {
      ownGroups.add(launch.range().groupOf(owner));
    }
    return exists;
  }

  boolean isEmpty() {
    return onMemory.isEmpty() && onRegisters.isEmpty();
  }

  List<Allocation> allocations() {
    return onMemory.isEmpty() ? List.of() : onMemory.stream().map(Bytes::allocation).toList();
  }

  boolean hasOwnerIn(long group) {
    return !ownGroups.isEmpty() && ownGroups.contains(group);
  }

  /** Adds the events of one access to memory. */
  void match(GroupContext item, long address, long size, boolean isWrite, List<Event> events) {
    for (Bytes watched : onMemory) {
      Watchpoint.OnMemory watchpoint = watched.watchpoint;
      long start =
          item.addressOf(watched.allocation) + watched.allocation.offsetOf(watchpoint.pointer());
      if (address < start + watchpoint.size()
          && start < address + size
          && (isWrite ? watchpoint.writes() : watchpoint.reads())
          && belongsTo(item, watched)) {
        events.add(new Event.Accessed(watchpoint, isWrite));
      }
    }
  }

  private boolean belongsTo(GroupContext item, Bytes watched) {
    WorkItemId owner = watched.watchpoint.owner();
    if (watched.allocation.buffer() != null) {
      return true;
    }
    return watched.allocation.space() == AddressSpace.LOCAL
        ? launch.range().groupOf(owner) == item.groupLinearId()
        : owner.equals(item.id());
  }

  /** Whether the running work-item has to go one step at a time. */
  boolean watchesRegistersOf(GroupContext item) {
    for (Watchpoint.OnRegisters watchpoint : onRegisters) {
      if (watchpoint.owner().equals(item.id())) {
        return true;
      }
    }
    return false;
  }

  /** Adds the events of the step that the running work-item has just finished, at this pc. */
  void matchRegisters(InterpretedGroup group, int pc, List<Event> events) {
    LinkedCode code = group.code();
    Instruction instruction = code.instruction(pc);
    for (Watchpoint.OnRegisters watchpoint : onRegisters) {
      if (watchpoint.owner().equals(group.id())
          && code.function(pc).function().original() == watchpoint.function()) {
        if (watchpoint.writes() && touches(watchpoint, Instructions.targets(instruction))) {
          events.add(
              instruction instanceof Instruction.Undefined
                  ? new Event.Began(watchpoint, false)
                  : new Event.Accessed(watchpoint, true));
        } else if (watchpoint.reads() && touches(watchpoint, Instructions.operands(instruction))) {
          events.add(new Event.Accessed(watchpoint, false));
        }
      }
    }
  }

  /** Adds the events of a call that the running work-item has just entered. */
  void matchParameters(GroupContext item, Function callee, List<Event> events) {
    for (Watchpoint.OnRegisters watchpoint : onRegisters) {
      if (watchpoint.owner().equals(item.id())
          && watchpoint.writes()
          && callee.original() == watchpoint.function()
          && touches(watchpoint, watchpoint.function().parameters())) {
        events.add(new Event.Began(watchpoint, true));
      }
    }
  }

  /** Whether another place shares storage with any that is watched. */
  boolean overlap(Watchpoint place) {
    return switch (place) {
      case Watchpoint.OnRegisters components ->
          onRegisters.stream()
              .anyMatch(
                  watched ->
                      watched.owner().equals(components.owner())
                          && watched.function() == components.function()
                          && touches(watched, components.components()));
      case Watchpoint.OnMemory bytes ->
          onMemory.stream().anyMatch(watched -> overlap(watched, bytes));
    };
  }

  private boolean overlap(Bytes watched, Watchpoint.OnMemory other) {
    Allocation ours = watched.allocation;
    Allocation theirs = launch.memory().at(other.pointer());
    if (theirs == null) {
      return false;
    }
    WorkItemId owner = watched.watchpoint.owner();
    boolean sameMemory =
        ours.buffer() != null
            ? theirs.buffer() != null
            : ours.id() == theirs.id()
                && (ours.space() == AddressSpace.LOCAL
                    ? launch.range().groupOf(owner) == launch.range().groupOf(other.owner())
                    : owner.equals(other.owner()));
    long start = ours.origin() + ours.offsetOf(watched.watchpoint.pointer());
    long otherStart = theirs.origin() + theirs.offsetOf(other.pointer());
    return sameMemory
        && start < otherStart + other.size()
        && otherStart < start + watched.watchpoint.size();
  }

  private static boolean touches(Watchpoint.OnRegisters watchpoint, List<? extends Operand> used) {
    return !Collections.disjoint(watchpoint.components(), used);
  }
}
