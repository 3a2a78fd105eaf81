package cldb.platform.objects;

import cldb.platform.spec.CommandType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The commands of a run under chaos. None runs before the host wants one to end. The seed then
 * chooses among those that are ready, but a transfer runs only if a wanted command needs it. The
 * scheduler's lock guards all of it.
 */
final class HeldCommands {
  /** A host that asks this often for an event's status is waiting for it. */
  private static final int PATIENT_POLLS = 3;

  private static final Set<CommandType> ON_THE_DEVICE =
      EnumSet.of(
          CommandType.NDRANGE_KERNEL,
          CommandType.TASK,
          CommandType.COPY_BUFFER,
          CommandType.COPY_BUFFER_RECT,
          CommandType.COPY_IMAGE,
          CommandType.COPY_IMAGE_TO_BUFFER,
          CommandType.COPY_BUFFER_TO_IMAGE,
          CommandType.FILL_BUFFER,
          CommandType.FILL_IMAGE,
          CommandType.SVM_MEMFILL,
          CommandType.MARKER,
          CommandType.BARRIER);

  private final SplittableRandom chance;
  private final List<Command> ready = new ArrayList<>();
  private final Map<ClEvent, List<ClEvent>> prerequisites = new HashMap<>();
  private final Set<ClEvent> wanted = new HashSet<>();
  private final Map<ClEvent, Integer> polls = new HashMap<>();

  HeldCommands(long seed) {
    chance = new SplittableRandom(seed);
  }

  void notePrerequisite(Command command, ClEvent earlier) {
    prerequisites.computeIfAbsent(command.event(), _ -> new ArrayList<>()).add(earlier);
  }

  void noteReady(Command command) {
    ready.add(command);
  }

  /** The host waits for these events, and so for all that they wait for. */
  void want(Collection<ClEvent> events) {
    Deque<ClEvent> waiting = new ArrayDeque<>(events);
    while (!waiting.isEmpty()) {
      ClEvent event = waiting.remove();
      if (!event.hasEnded() && wanted.add(event)) {
        waiting.addAll(prerequisites.getOrDefault(event, List.of()));
      }
    }
  }

  /** Counts a question about an event's status, and tells whether it is time to end the event. */
  boolean countPoll(ClEvent event) {
    return !event.hasEnded() && polls.merge(event, 1, Integer::sum) >= PATIENT_POLLS;
  }

  /** The command to run now, if the host waits for any. */
  @Nullable Command take() {
    if (ready.stream().noneMatch(this::isWanted)) {
      return null;
    }
    List<Command> choices =
        ready.stream()
            .filter(command -> isWanted(command) || ON_THE_DEVICE.contains(command.event().type()))
            .toList();
    Command chosen = choices.get(chance.nextInt(choices.size()));
    ready.remove(chosen);
    return chosen;
  }

  private boolean isWanted(Command command) {
    return wanted.contains(command.event());
  }

  void forget(ClEvent ended) {
    prerequisites.remove(ended);
    wanted.remove(ended);
    polls.remove(ended);
  }
}
