package cldb.engine.jit.vector;

import cldb.engine.jit.runtime.VectorCode;
import java.util.List;

/**
 * A region's code for batch after batch of work-items. The second block is the head of that loop.
 *
 * @param blocks in the order in which they run
 * @param privateBytes the room that the lanes' private variables take
 * @param keeps the slots of the values that it hands to the next region
 * @param meetings what it has to do with the other work-items
 * @param followsPointers whether it makes accesses that scalar code looks up as it runs
 */
public record VectorGraph(
    List<VectorBlock> blocks,
    int nodeCount,
    int privateBytes,
    int[] keeps,
    VectorCode.Meetings meetings,
    boolean followsPointers) {}
