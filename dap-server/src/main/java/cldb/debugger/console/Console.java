package cldb.debugger.console;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.Task;
import cldb.frontend.source.Spelling;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs colon commands. One that moves returns at once, and the debugger's events follow. */
public final class Console {
  /** What a command is given. The frame is the one that the user has selected, if any. */
  record Call(
      Debugger debugger,
      Locations locations,
      String argument,
      @Nullable CallFrame selected,
      Task task) {
    BreakpointRequest.Where place(String location) {
      return locations.parse(location, debugger.currentStop().map(_ -> frame()));
    }

    CallFrame frame() {
      return selected != null ? selected : debugger.stop().frames().getFirst();
    }
  }

  /** A parameter in brackets may be left out. */
  private record Command(
      String name, String parameter, String summary, Function<Call, String> action) {
    String usage() {
      return (name + " " + parameter).strip();
    }
  }

  private static final List<Command> COMMANDS =
      List.of(
          new Command(
              ":focus", "X[,Y[,Z]]", "go to that work-item, at this line", WorkItemCommands::focus),
          new Command(
              ":across",
              "EXPR",
              "show a value in every work-item of the group",
              WorkItemCommands::across),
          new Command(
              ":writer",
              "LVALUE",
              "go back to the store that made this value",
              WorkItemCommands::writer),
          new Command(
              ":origin",
              "EXPR",
              "go back to where this value was made, and list the hops",
              WorkItemCommands::origin),
          new Command(
              ":other",
              "",
              "go to a race's other access, or an uninitialized value's origin",
              moving(Motion.Simple.OTHER_ACCESS)),
          new Command(
              ":ignore", "", "silence this kind of fault at this place", CheckCommands::ignore),
          new Command(
              ":check",
              "[KIND on|off]",
              "turn a check on or off, or list them",
              CheckCommands::check),
          new Command(
              ":advance",
              "LOCATION",
              "run this work-item to a line or a function, or until its function returns",
              WorkItemCommands::advance),
          new Command(
              ":until",
              "[LOCATION]",
              "the same; or to a later line, as out of a loop",
              WorkItemCommands::until),
          new Command(
              ":tbreak",
              "LOCATION [if COND]",
              "set a breakpoint that stops once",
              BreakpointCommands::setTemporary),
          new Command(
              ":untbreak",
              "",
              "remove those that have not stopped yet",
              BreakpointCommands::removeTemporary),
          new Command(
              ":next-group",
              "",
              "run to the start of the next work-group",
              moving(Motion.Simple.NEXT_GROUP)),
          new Command(
              ":next-launch",
              "",
              "run to the start of the next launch",
              moving(Motion.Simple.NEXT_LAUNCH)),
          new Command(
              ":end-launch",
              "",
              "run to the end of this launch",
              moving(Motion.Simple.END_OF_LAUNCH)),
          new Command(
              ":launch",
              "N",
              "go to the start of that launch, past or future",
              LaunchConsoleCommands::goTo),
          new Command(
              ":launches",
              "[TEXT]",
              "list the launches and transfers so far",
              LaunchConsoleCommands::list),
          new Command(
              ":reload",
              "",
              "compile the edited files, and run this launch again",
              LaunchConsoleCommands::reload),
          new Command(
              ":pin",
              "[X,Y,Z]",
              "keep a work-item in the list of threads",
              call -> WorkItemCommands.pin(call, true)),
          new Command(
              ":unpin",
              "[X,Y,Z]",
              "let a pinned work-item go",
              call -> WorkItemCommands.pin(call, false)),
          new Command(
              ":stats",
              "EXPR",
              "show a buffer's minimum, maximum, sum and NaNs",
              BufferConsoleCommands::stats),
          new Command(
              ":find",
              "EXPR",
              "list the elements that meet a condition, such as out[i] < 0",
              BufferConsoleCommands::find),
          new Command(
              ":changed",
              "[BUFFER]",
              "list the elements that have changed since the last stop",
              BufferConsoleCommands::changed),
          new Command(
              ":save", "EXPR FILE", "write a buffer to a .npy file", BufferConsoleCommands::save),
          new Command(
              ":capture",
              "[FOLDER]",
              "save this launch, to replay it with no host",
              HostCommands::capture),
          new Command(
              ":trace", "[COUNT] [TEXT]", "show the host's latest API calls", HostCommands::trace),
          new Command(":objects", "", "show the host's OpenCL objects", HostCommands::objects),
          new Command(
              ":problems", "", "show the host's mistakes in API calls", HostCommands::problems),
          new Command(":help", "", "show this list", _ -> help()));

  private final Debugger debugger;
  private final Locations locations;

  public Console(Debugger debugger, Locations locations) {
    this.locations = locations;
    this.debugger = debugger;
  }

  public static boolean isCommand(String line) {
    return line.stripLeading().startsWith(":");
  }

  /** Each with its colon. */
  private static List<String> commandNames() {
    return COMMANDS.stream().map(Command::name).toList();
  }

  /** The commands or names that can finish the last word of {@code typed}. */
  public static List<String> complete(String typed, @Nullable CallFrame frame) {
    String text = typed.stripLeading();
    if (text.matches(":\\S*")) {
      return commandNames().stream().filter(name -> name.startsWith(text)).toList();
    }
    if (text.startsWith(":check ")) {
      return CheckCommands.complete(text.substring(":check ".length()).stripLeading());
    }
    return frame == null ? List.of() : frame.complete(text);
  }

  /** Returns the answer, with no final line end. */
  public String execute(String line, @Nullable CallFrame frame, Task task) {
    String[] words = line.strip().split("\\s+", 2);
    String argument = words.length > 1 ? words[1] : "";
    Command command = find(words[0]);
    boolean fits =
        argument.isEmpty()
            ? command.parameter().matches("(\\[.*)?")
            : !command.parameter().isEmpty();
    if (!fits) {
      throw new DebugException("usage: " + command.usage());
    }
    return command.action().apply(new Call(debugger, locations, argument, frame, task));
  }

  private static Command find(String name) {
    for (Command command : COMMANDS) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    throw new DebugException(
        "there is no command "
            + name
            + Spelling.suggestion(name, commandNames())
            + " (:help lists them)");
  }

  private static Function<Call, String> moving(Motion motion) {
    return call -> {
      call.debugger().resume(motion);
      return "";
    };
  }

  private static String help() {
    return COMMANDS.stream()
        .map(command -> "%-26s %s".formatted(command.usage(), command.summary()))
        .collect(Collectors.joining("\n"));
  }
}
