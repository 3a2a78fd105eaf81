package cldb.debugger;

import java.util.List;
import java.util.Optional;

/**
 * The launches and transfers of a run so far, oldest first.
 *
 * @param limit says how far back they reach, if that is not to the start of the run
 */
public record RunOutline(List<QueuedCommand> commands, Optional<String> limit) {}
