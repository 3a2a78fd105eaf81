package cldb.platform.log;

/**
 * One command of a run.
 *
 * @param index its place in the order in which commands started, from 1
 */
public record Entry(long index, Origin origin, LoggedCommand command) {}
