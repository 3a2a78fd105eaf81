/**
 * The one ordered account of a run: every command that reads or changes memory, be the run a host's
 * or a lone kernel's. Uses {@code executor}'s regions, {@code programs}, {@code trace}'s problems,
 * {@code stack} and the engine, and knows no API object.
 *
 * <p>A {@link cldb.platform.log.RunLog} keeps nothing. It numbers each {@link
 * cldb.platform.log.LoggedCommand} as it starts, and tells its {@link
 * cldb.platform.log.RunListener}s before and after. So the order is that in which commands ran, and
 * their {@link cldb.platform.log.Origin} says what the host had asked for: the call, the queue, the
 * events and the frames.
 *
 * <p>Bytes enter a run only by a {@code Write}, and leave it only by a {@code Read}. A call that
 * moves bytes in passing, such as a map, or a launch over {@code CL_MEM_USE_HOST_PTR}, has such an
 * entry beside its own, with the same origin. Entries hold no bytes of memory: a listener that
 * wants them reads the {@link cldb.platform.log.LoggedMemory} when it is told.
 */
@NullMarked
package cldb.platform.log;

import org.jspecify.annotations.NullMarked;
