package cldb.cli.terminal;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.VariableGroup;
import java.util.List;

/** Looking at calls and threads, and selecting them. */
record StackVerbs(Session session, StopPrinter printer, Listing listing) {
  List<Verb> verbs() {
    return List.of(
        Verb.of(
            "backtrace [full] [N]",
            "bt where",
            "Show the calls; in full, with their locals",
            this::backtrace),
        Verb.of(
            "frame [N]",
            "f",
            "Select a call",
            rest -> select(session.thread(), Verbs.number(rest, session.frameNumber()))),
        Verb.of("up [N]", "", "Select the caller", rest -> shift(Verbs.number(rest, 1)))
            .repeating(),
        Verb.of("down [N]", "", "Select the callee", rest -> shift(-Verbs.number(rest, 1)))
            .repeating(),
        Verb.of("thread N", "t", "Look at a thread of 'info threads'", this::thread));
  }

  void showFrame() {
    select(session.thread(), session.frameNumber());
  }

  void listThreads() {
    session.stop();
    for (DebugThread thread : session.debugger().threads()) {
      CallFrame top = session.stop().frames(thread.id()).getFirst();
      session.say(
          "%s %-3d %s, %s%s"
              .formatted(
                  thread.id() == session.thread() ? "*" : " ",
                  thread.id(),
                  thread.name(),
                  top.name(),
                  top.position().map(at -> " at " + at).orElse("")));
    }
  }

  private void backtrace(String rest) {
    String limit = rest.replaceFirst("^-?full\\s*", "");
    List<CallFrame> frames = session.frames();
    for (int i = 0; i < Math.min(frames.size(), Verbs.number(limit, frames.size())); i++) {
      session.say(line(i, frames.get(i)));
      if (!limit.equals(rest)) {
        DataVerbs.lines(frames.get(i), VariableGroup.Kind.LOCALS)
            .forEach(it -> session.say("    " + it));
      }
    }
  }

  private void shift(int by) {
    int wanted = Math.clamp((long) session.frameNumber() + by, 0, session.frames().size() - 1);
    if (wanted == session.frameNumber() && by != 0) {
      throw new DebugException("this is the " + (by > 0 ? "outermost" : "innermost") + " call");
    }
    select(session.thread(), wanted);
  }

  private void thread(String id) {
    session.stop();
    int wanted = Verbs.number(id, session.thread());
    if (session.debugger().threads().stream().noneMatch(thread -> thread.id() == wanted)) {
      throw new DebugException("there is no thread " + wanted + "; ':focus' goes to any work-item");
    }
    select(wanted, 0);
  }

  private void select(int thread, int number) {
    List<CallFrame> frames = session.stop().stack(thread);
    if (number >= frames.size()) {
      throw new DebugException("there is no frame " + number);
    }
    session.select(thread, number);
    session.say(line(number, frames.get(number)));
    printer.printLine(frames.get(number));
    listing.reset();
  }

  private static String line(int number, CallFrame frame) {
    return "#%-2d %s".formatted(number, StopPrinter.describe(frame));
  }
}
