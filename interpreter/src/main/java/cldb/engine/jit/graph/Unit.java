package cldb.engine.jit.graph;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A graph of blocks in the order of the source, so that a loop's blocks lie together. */
public final class Unit {
  /** The entry first. */
  public List<Block> blocks = new ArrayList<>();

  /** No operation assigns these. */
  public final Map<Register, Input> inputs = new HashMap<>();

  int registerCount;

  /** An empty unit that goes on with this one's registers. */
  public Unit sibling() {
    Unit sibling = new Unit();
    sibling.inputs.putAll(inputs);
    sibling.registerCount = registerCount;
    return sibling;
  }

  Register register(Kind kind) {
    return new Register(registerCount++, kind);
  }

  public Register input(Input input, Kind kind) {
    Register register = register(kind);
    inputs.put(register, input);
    return register;
  }

  public int registerCount() {
    return registerCount;
  }

  public void number() {
    for (int index = 0; index < blocks.size(); index++) {
      blocks.get(index).index = index;
    }
  }

  /** The operation that assigns each register, for those that only one does. */
  public Map<Register, Op> onlyAssignments() {
    Map<Register, Op> assignments = new HashMap<>();
    List<Register> reassigned = new ArrayList<>();
    for (Block block : blocks) {
      for (Op op : block.ops) {
        if (op.target() != null && assignments.put(op.target(), op) != null) {
          reassigned.add(op.target());
        }
      }
    }
    reassigned.forEach(assignments::remove);
    return assignments;
  }

  public int size() {
    int size = 0;
    for (Block block : blocks) {
      size += block.size();
    }
    return size;
  }
}
