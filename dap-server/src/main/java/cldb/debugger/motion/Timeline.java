package cldb.debugger.motion;

import cldb.debugger.DebugException;
import cldb.debugger.breakpoint.LaunchBreakpoints;
import cldb.debugger.program.CodePoint;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.value.DataPlaces;
import cldb.debugger.value.FrameCursor;
import cldb.debugger.value.StoppedAccess;
import cldb.engine.bytecode.Statement;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import cldb.engine.replay.EvaluationException;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Search;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One launch's execution, for the one thread that is moving it or looking at it. */
public final class Timeline implements StoppedAccess {
  private final Execution execution;
  private final DebugProgram program;
  private final DataPlaces places;
  private final LaunchBreakpoints breakpoints;

  public Timeline(
      Execution execution, DebugProgram program, DataPlaces places, Consumer<String> log) {
    this.execution = execution;
    this.program = program;
    this.places = places;
    this.breakpoints = new LaunchBreakpoints(this, log);
  }

  @Override
  public DebugProgram program() {
    return program;
  }

  @Override
  public DataPlaces places() {
    return places;
  }

  @Override
  public <T> T look(Look<Execution, T> look) {
    try {
      return look.at(execution);
    } catch (EvaluationException | ResourceException e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public void edited() {

    breakpoints.forgetAfter(execution.now());
  }

  public LaunchBreakpoints breakpoints() {
    return breakpoints;
  }

  Execution execution() {
    return execution;
  }

  NdRange range() {
    return execution.launch().range();
  }

  /** The innermost statement of the work-item that is running. */
  CodePoint here() {
    CodePoint at = FrameCursor.current(this).codePoint();
    return new CodePoint(at.function(), at.statement());
  }

  /**
   * Whether this is the kernel's closing brace, where a breakpoint can stand but nothing happens.
   */
  boolean isKernelsEnd(Statement statement) {
    return statement.span().equals(execution.launch().kernel().definition().body().closingBrace());
  }

  /** Whether the search found something. */
  boolean findForward(Search search) {
    return found(execution.forward(search));
  }

  /** Whether the search found something. */
  boolean findBackward(Search search) {
    return found(execution.backward(search));
  }

  /** Goes to the start of a group. The way to a later one can be long, and can be interrupted. */
  void goToGroup(long group) {
    Moment start = Moment.startOf(group);
    if (execution.now().isBefore(start)) {
      findForward(new Search(_ -> false).until(start));
    }
    goTo(start);
  }

  /** Goes to a known moment, as part of a trip. */
  void goTo(Moment moment) {
    if (!execution.tryGoTo(moment)) {
      throw new MotionInterrupted();
    }
  }

  /**
   * Makes a trip of several searches, and heads back to where it began if it is cancelled. An
   * interrupt that was meant for an earlier search only starts it again.
   */
  <T> Optional<T> attempt(Supplier<T> trip, BooleanSupplier cancelled) {
    Moment origin = execution.now();
    while (!cancelled.getAsBoolean()) {
      try {
        return Optional.of(trip.get());
      } catch (MotionInterrupted e) {
        if (cancelled.getAsBoolean()) {
          execution.tryGoTo(origin);
          break;
        }
        execution.goTo(origin);
      }
    }
    return Optional.empty();
  }

  private static boolean found(Outcome outcome) {
    if (outcome instanceof Outcome.Interrupted) {
      throw new MotionInterrupted();
    }
    return outcome instanceof Outcome.Stopped;
  }
}
