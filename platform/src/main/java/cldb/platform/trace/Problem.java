package cldb.platform.trace;

import cldb.platform.stack.HostStack;
import java.util.List;
import java.util.Optional;

/**
 * A mistake in a host's use of the API, in plain words.
 *
 * @param call the function's name, or {@link #EXIT}
 * @param callNumber the {@link TracedCall#number} of the first call that made this mistake
 * @param thread the system's id of the calling thread
 * @param result the error code by name; {@code CL_SUCCESS} for a warning or a leak
 * @param explanation what was wrong; a failed build's log follows on further lines
 * @param stacks where the host made the call; for a leak, the calls that made the objects; for a
 *     race, those of its commands
 * @param kernels those whose launches have a part in a race
 * @param count how often it has happened so far
 */
public record Problem(
    Kind kind,
    String call,
    long callNumber,
    long thread,
    String result,
    String explanation,
    List<HostStack> stacks,
    List<String> kernels,
    long count) {
  /** Stands for the call where the end of a process has brought a problem to light. */
  public static final String EXIT = "exit";

  private static final int MAX_PLACES = 5;

  /** A problem in which no kernel has a part. */
  public Problem(
      Kind kind,
      String call,
      long callNumber,
      long thread,
      String result,
      String explanation,
      List<HostStack> stacks,
      long count) {
    this(kind, call, callNumber, thread, result, explanation, stacks, List.of(), count);
  }

  /** How grave a problem is. */
  public enum Kind {
    /** A call returned an error: the check {@code api-error}. */
    FAILED_CALL,
    /** A call returned an error through no fault of the host's. No check turns this off. */
    INTERNAL_ERROR,
    /** A call succeeded, but is probably not what its author meant. */
    WARNING,
    /** Objects were never released: the check {@code leak}. */
    LEAK,
    /** A command races with another, or with the host: the check {@code data-race}. */
    RACE
  }

  /** Whether it is of something that the host had not yet done when its process ended. */
  public boolean isOfUnfinishedWork() {
    return call.equals(EXIT);
  }

  /** Where the host made the call; for a leak, the call that made the first object. */
  public HostStack stack() {
    return stacks.isEmpty() ? HostStack.NONE : stacks.getFirst();
  }

  /** The host's lines in words, such as {@code at host.c:12}. Finding them reads debug info. */
  public Optional<String> place() {
    List<String> places =
        stacks.stream()
            .flatMap(stack -> stack.place().stream())
            .distinct()
            .limit(MAX_PLACES)
            .toList();
    // A race's explanation has them, each beside its command.
    return places.isEmpty() || kind == Kind.RACE
        ? Optional.empty()
        : Optional.of((kind == Kind.LEAK ? "made at " : "at ") + String.join(", ", places));
  }

  /** The message, with the host's lines after it. */
  public String placedMessage() {
    return message().stripTrailing() + place().map(place -> "\n  " + place).orElse("");
  }

  /** The whole message: the call, the error's name and the explanation. */
  public String message() {
    return switch (kind) {
      case FAILED_CALL, INTERNAL_ERROR -> call + " returned " + result + ": " + explanation;
      case WARNING -> call + ": " + explanation;
      case LEAK, RACE -> explanation;
    };
  }
}
