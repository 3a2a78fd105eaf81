package cldb.platform.hazards;

/**
 * A command's place in the order that the host has asked for.
 *
 * @param clock the command and all that must come before it
 * @param settled the commands that come before every command that starts after this one
 */
public record Stamp(int chain, Clock clock, Clock settled) {}
