package cldb.engine.jit;

import cldb.engine.jit.graph.Unit;

/**
 * One work-item's code from one barrier to the next.
 *
 * @param endsAlike whether all work-items go on to the same region, whatever they do
 */
record BarrierRegion(Unit unit, boolean endsAlike) {}
