package cldb.engine.jit.emit;

import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Unit;
import java.util.List;
import java.util.Map;

/**
 * The blocks of one JVM method.
 *
 * @param entries the blocks at which it can begin, chosen by its first argument
 * @param elsewhere what it returns to go on at a block of another part
 * @param shared the cells, in the group's array for their kind, of the registers that outlive it
 * @param endsUnit whether results are a split unit's, which it returns as their complement
 */
public record Part(
    Unit unit,
    List<Block> blocks,
    List<Block> entries,
    Map<Block, Integer> elsewhere,
    Map<Register, Integer> shared,
    boolean endsUnit) {

  public static Part whole(Unit unit, boolean endsUnit) {
    return new Part(
        unit, unit.blocks, List.of(unit.blocks.getFirst()), Map.of(), Map.of(), endsUnit);
  }
}
