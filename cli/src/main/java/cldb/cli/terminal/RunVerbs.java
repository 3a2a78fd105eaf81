package cldb.cli.terminal;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Motion.Simple;
import cldb.debugger.Stop;
import cldb.debugger.Target;
import cldb.debugger.console.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Starting, stepping and ending. */
final class RunVerbs {
  private final Session session;
  private final StopPrinter printer;
  private final BreakpointList breakpoints;
  private final Locations locations;
  private final Function<Path, Optional<String>> spareInput;

  /** Starts a target; the flag asks for a stop at its first statement. */
  private final BiConsumer<Target, Boolean> starter;

  /** As it was last started, since a host keeps its input from one run to the next. */
  private Target target;

  RunVerbs(
      Session session,
      StopPrinter printer,
      BreakpointList breakpoints,
      Locations locations,
      Target target,
      Function<Path, Optional<String>> spareInput,
      BiConsumer<Target, Boolean> starter) {
    this.target = target;
    this.spareInput = spareInput;
    this.session = session;
    this.printer = printer;
    this.breakpoints = breakpoints;
    this.locations = locations;
    this.starter = starter;
  }

  List<Verb> verbs() {
    return List.of(
        Verb.of(
            "run [< FILE]",
            "r",
            "Start the program, or start it again; a host reads FILE",
            rest -> start(rest, false)),
        Verb.of(
            "start [< FILE]",
            "",
            "Start, and stop at the first statement",
            rest -> start(rest, true)),
        motion("continue", "c", "Run to the next stop", Simple.CONTINUE),
        motion("step", "s", "Run one statement of this work-item, into calls", Simple.STEP_IN),
        motion("next", "n", "Run one statement, over calls", Simple.STEP_OVER),
        Verb.of("finish", "fin", "Run until the selected function returns", _ -> finish())
            .repeating(),
        Verb.of(
            "advance LOCATION",
            "",
            "Run this work-item to a place, or until its function returns",
            this::advance),
        Verb.of(
                "until [LOCATION]",
                "u",
                "The same; or to a later line, as out of a loop",
                this::until)
            .repeating(),
        motion("reverse-step", "rs", "Go one statement back, into calls", Simple.STEP_BACK_IN),
        motion("reverse-next", "rn", "Go one statement back, over calls", Simple.STEP_BACK),
        motion("reverse-continue", "rc", "Go back to the previous stop", Simple.REVERSE_CONTINUE),
        Verb.of("kill", "k", "End the program", _ -> kill()));
  }

  private Verb motion(String name, String shortForms, String help, Motion motion) {
    return Verb.of(name + " [N]", shortForms, help, count -> move(motion, Verbs.number(count, 1)))
        .repeating();
  }

  private void start(String rest, boolean stopOnEntry) {
    if (!rest.isEmpty()) {
      target = redirected(rest);
    }
    session.terminate();
    breakpoints.noteRun();
    starter.accept(target, stopOnEntry);
    printer.print(session.await());
  }

  private Target redirected(String words) {
    if (!words.startsWith("<")) {
      throw new DebugException("give the host's arguments on cldb's command line, after --");
    }
    if (!(target instanceof Target.Host host)) {
      throw new DebugException("only a host that cldb starts can be given an input");
    }
    String name = words.substring(1).strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
    if (name.isEmpty()) {
      throw new DebugException("name the host's input, such as: run < input.txt");
    }
    Path file =
        Path.of(name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name);
    if (!Files.exists(file)) {
      throw new DebugException("there is no file " + file);
    }
    Optional<String> refusal = spareInput.apply(file);
    if (refusal.isPresent()) {
      throw new DebugException(refusal.get());
    }
    return host.reading(file);
  }

  /** Repeats a motion while it ends as it should, and shows only the last stop. */
  private void move(Motion motion, int times) {
    boolean runsFar = motion == Simple.CONTINUE || motion == Simple.REVERSE_CONTINUE;
    Stop.Reason usual = runsFar ? Stop.Reason.BREAKPOINT : Stop.Reason.STEP;
    var left = new AtomicInteger(times);
    repeat(motion, at -> left.decrementAndGet() > 0 && at.reason() == usual);
  }

  private void repeat(Motion motion, Predicate<Stop> goesOn) {
    session.stop();
    DebugEvent end;
    do {
      session.debugger().resume(motion);
      end = session.await();
    } while (end instanceof DebugEvent.Stopped(Stop at)
        && goesOn.test(at)
        && !breakpoints.anyIsTemporary(at.breakpoints())
        && !session.takeAnyInterrupt());
    printer.print(end);
  }

  private void until(String location) {
    if (!location.isEmpty()) {
      advance(location);
      return;
    }
    move(Simple.LATER_LINE, 1);
  }

  private void finish() {
    move(new Motion.Finish(session.frameNumber()), 1);
  }

  private void advance(String location) {
    if (location.isEmpty()) {
      throw new DebugException("name a place, such as: advance 12");
    }
    BreakpointRequest.Where place = locations.parse(location, Optional.of(session.frame()));
    move(new Motion.Advance(place, session.frameNumber()), 1);
  }

  private void kill() {
    session.stop();
    session.terminate();
    session.say("[killed]");
  }
}
