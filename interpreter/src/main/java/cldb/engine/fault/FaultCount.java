package cldb.engine.fault;

/**
 * The faults of one kind at one place in the source.
 *
 * @param first the earliest in the launch's order
 */
public record FaultCount(Fault first, long count) {}
