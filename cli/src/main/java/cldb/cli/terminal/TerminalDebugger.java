package cldb.cli.terminal;

import cldb.debugger.CheckChoice;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.Target;
import cldb.debugger.Task;
import cldb.debugger.VariableGroup.Kind;
import cldb.debugger.console.Console;
import cldb.debugger.console.Locations;
import cldb.engine.fault.Check;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.report.Failures;
import cldb.platform.report.Suppression;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads commands and carries them out, until {@code quit} or the end of the input. */
public final class TerminalDebugger {
  static final String PROMPT = "(cldb) ";

  /** What to do in place of those commands of gdb's that cldb lacks. */
  private static final Map<String, String> GDB_ONLY =
      Map.of(
          "x", "'print *POINTER@N' shows N elements",
          "record", "history is always kept; try 'reverse-next'",
          "dprintf", "'log' prints at a place and goes on",
          "commands", "'log' prints at a place, and 'display' at each stop",
          "stepi", "'step' is the smallest step",
          "nexti", "'step' is the smallest step",
          "attach", "start the host with 'cldb exec --attach NAME', and cldb with '--listen NAME'");

  /**
   * What to debug, and how.
   *
   * @param settings gives the settings of a run, which does or does not stop on entry
   * @param suppressions reads their file, for each run
   * @param spareInput says why not, if an output of the run would replace a host's input
   * @param loneSource what a bare line number means before a lone kernel has started
   */
  public record Setup(
      Target target,
      Function<Boolean, DebugSettings> settings,
      Set<Check> checks,
      Set<Check> unchecked,
      Supplier<List<Suppression>> suppressions,
      Function<Path, Optional<String>> spareInput,
      Optional<Path> loneSource) {}

  private final Keyboard keyboard;
  private final Session session;
  private final Console console;
  private final BreakpointList breakpoints;
  private final StopPrinter printer;
  private final Verbs verbs;
  private final Verbs topics;
  private String repeated = "";
  private boolean quitting;

  private TerminalDebugger(Keyboard keyboard, Session session, Setup setup) {
    this.keyboard = keyboard;
    this.session = session;
    var sources = new Sources();
    var locations = new Locations(session.debugger(), setup.loneSource());
    this.console = new Console(session.debugger(), locations);
    this.breakpoints = new BreakpointList(session.debugger().breakpoints());
    var listing = new Listing(session, sources, locations);
    var data = new DataVerbs(session);
    this.printer =
        new StopPrinter(
            session,
            sources,
            breakpoints,
            () -> {
              listing.reset();
              data.showDisplays();
            });
    var stack = new StackVerbs(session, printer, listing);
    var breaking = new BreakVerbs(session, breakpoints, locations);
    CheckChoice choice = session.debugger().breakpoints().checkChoice();
    var running =
        new RunVerbs(
            session,
            printer,
            breakpoints,
            locations,
            setup.target(),
            setup.spareInput(),
            (target, stopOnEntry) -> {
              sources.refresh();
              choice.setSuppressions(setup.suppressions().get());
              session.debugger().start(target, setup.settings().apply(stopOnEntry));
            });
    this.topics = topics(data, stack, breaking);
    var all = new ArrayList<>(running.verbs());
    all.addAll(breaking.verbs());
    all.addAll(stack.verbs());
    all.add(listing.verb());
    all.addAll(data.verbs());
    all.add(Verb.of("info TOPIC", "i", "See 'help info'", rest -> topics.parse(rest).run()));
    all.add(Verb.of("help [COMMAND]", "h", "Show this list", this::help));
    all.add(Verb.of("quit", "q exit", "Leave, and end the program", _ -> quitting = true));
    this.verbs = new Verbs(all, "command", "help", GDB_ONLY);
    choice.setFilters(setup.checks());
    setup.unchecked().forEach(kind -> choice.turn(kind, false));
  }

  /** Runs {@code firstCommands}, then those of the terminal or of standard input. */
  public static void run(Setup setup, List<String> firstCommands) throws IOException {
    boolean isTerminal =
        Optional.ofNullable(System.console()).filter(c -> c.isTerminal()).isPresent();
    try (Keyboard keyboard = isTerminal ? new JlineKeyboard() : new PipedKeyboard(System.in);
        Session session = new Session(keyboard)) {
      new TerminalDebugger(keyboard, session, setup).converse(firstCommands);
    }
  }

  private Verbs topics(DataVerbs data, StackVerbs stack, BreakVerbs breaking) {
    return new Verbs(
        List.of(
            Verb.of("locals", "l lo", "The local variables", _ -> data.listVariables(Kind.LOCALS)),
            Verb.of("args", "", "The arguments", _ -> data.listVariables(Kind.ARGUMENTS)),
            Verb.of("work-item", "", "Ids and sizes", _ -> data.listVariables(Kind.WORK_ITEM)),
            Verb.of("local-memory", "", "Local arrays", _ -> data.listVariables(Kind.LOCAL_MEMORY)),
            Verb.of("constants", "", "Program variables", _ -> data.listVariables(Kind.CONSTANTS)),
            Verb.of("breakpoints", "b watchpoints", "The breakpoints", _ -> breaking.list()),
            Verb.of("frame", "", "The selected call", _ -> stack.showFrame()),
            Verb.of("threads", "", "The work-items visited or pinned", _ -> stack.listThreads()),
            Verb.of("display", "", "The expressions shown at each stop", _ -> data.showDisplays()),
            Verb.of(
                "sources",
                "",
                "The sources built so far",
                _ -> session.debugger().sources().forEach(s -> session.say(s.title())))),
        "topic",
        "help info",
        Map.of());
  }

  private void converse(List<String> firstCommands) {
    if (keyboard.isInteractive()) {
      session.say("Set a breakpoint with 'break', then 'run'; or 'start'. 'help' lists commands.");
    }
    firstCommands.forEach(this::attempt);
    while (!quitting) {
      String line = keyboard.readLine(this::complete).orElse("quit");
      attempt(line.isBlank() && keyboard.isInteractive() ? repeated : line);
    }
  }

  private void attempt(String typed) {
    String line = typed.replace("\uFEFF", "").strip();
    try {
      session.takeUnexpected().ifPresent(printer::print);
      if (!quitting && !line.isEmpty() && !line.startsWith("#")) {
        execute(line);
      }
    } catch (InvalidPathException e) {
      session.say("error: " + e.getMessage());
    } catch (LaunchFileException e) {
      session.say(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      session.say("error: " + Failures.explain("doing '" + line + "'", e));
    }
  }

  private void execute(String line) {
    repeated = "";
    if (!Console.isCommand(line)) {
      Verbs.Call call = verbs.parse(line);
      if (call.verb().repeats()) {
        repeated = call.verb().name().equals("list") && !line.endsWith("-") ? "list" : line;
      }
      call.run();
      return;
    }
    String answer = console.execute(line, session.frameIfStopped().orElse(null), new Cancellable());
    if (!answer.isBlank()) {
      session.say(answer.stripTrailing());
    }
    if (session.isMoving()) {
      printer.print(session.await());
    }
    breakpoints.followConsole();
  }

  private void help(String word) {
    if (word.isEmpty()) {
      session.say(verbs.help(""));
      execute(":help");
    } else if (Console.isCommand(word)) {
      execute(":help");
    } else {
      Verb verb = verbs.find(word);
      session.say(verb.name().equals("info") ? topics.help("info ") : Verbs.line("", verb));
    }
  }

  /** Returns the names that can finish the last word of a line. */
  private List<String> complete(String line) {
    String[] words = line.stripLeading().split("\\s+", 2);
    try {
      if (Console.isCommand(line)) {
        return Console.complete(line, session.frameIfStopped().orElse(null));
      }
      if (words.length == 1 || verbs.find(words[0]).name().equals("help")) {
        return verbs.names();
      }
      return verbs.find(words[0]).name().equals("info")
          ? topics.names()
          : session.frame().complete(words[1]);
    } catch (DebugException _) {
      return List.of();
    }
  }

  /** A long console command, which Ctrl-C cancels. */
  private final class Cancellable implements Task {
    private boolean cancelled;

    @Override
    public synchronized boolean isCancelled() {
      cancelled = cancelled || session.takeInterrupt();
      return cancelled;
    }
  }
}
