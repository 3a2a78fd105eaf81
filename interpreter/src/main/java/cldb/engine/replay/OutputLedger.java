package cldb.engine.replay;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.FaultTally;
import cldb.engine.exec.GroupContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.run.OutputPosition;
import cldb.engine.run.Wave;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets each print and each fault of a launch out once, however often it is replayed. They are
 * numbered within their group, and one goes out only if its {@link OutputPosition} is after the
 * last that did.
 */
final class OutputLedger {
  private final LaunchOutput output;
  private FaultTally tally = new FaultTally();
  private OutputPosition lastPrint = OutputPosition.NONE;
  private OutputPosition lastFault = OutputPosition.NONE;
  private boolean noticed;

  /** How many the present group has made so far: part of its state. */
  long prints;

  long faults;

  /** Holds back what is new, for a later replay to let out. */
  boolean silent;

  /** Whether silence has held back something new. */
  boolean missed;

  OutputLedger(LaunchOutput output) {
    this.output = output;
  }

  LaunchOutput output() {
    return output;
  }

  void beginGroup() {
    prints = 0;
    faults = 0;
  }

  void print(long group, byte[] text) {
    OutputPosition mark = new OutputPosition(group, ++prints);
    if (admit(mark, lastPrint)) {
      lastPrint = mark;
      output.print(text);
    }
  }

  void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    OutputPosition mark = new OutputPosition(item.groupLinearId(), ++faults);
    if (admit(mark, lastFault)) {
      lastFault = mark;
      tally.add(item, kind, fault);
    }
  }

  private boolean admit(OutputPosition mark, OutputPosition last) {
    boolean isNew = mark.isAfter(last);
    missed |= isNew && silent;
    return isNew && !silent;
  }

  void notice(String message) {
    if (!noticed) {
      noticed = true;
      output.notice(message);
    }
  }

  /** Whether nothing of this group or a later one has gone out. */
  boolean areNewFrom(long group) {
    return lastPrint.group() < group && lastFault.group() < group;
  }

  /** Notes what a wave has let out; its faults count only if it ran to the end. */
  void after(Wave run, boolean finished) {
    if (run.printed().isAfter(lastPrint)) {
      lastPrint = run.printed();
    }
    if (finished) {
      tally.addAll(run.faults());
      lastFault = new OutputPosition(Long.MAX_VALUE, 0);
    }
  }

  /**
   * After an edit the future is another one, and all of it is news.
   *
   * @return whether the faults must be counted again from the launch's start, because the tally
   *     cannot tell those of the old future from the others
   */
  boolean forgetFuture(long group) {
    OutputPosition printed = new OutputPosition(group, prints);
    if (lastPrint.isAfter(printed)) {
      lastPrint = printed;
    }
    if (!lastFault.isAfter(new OutputPosition(group, faults))) {
      return false;
    }
    boolean hadFaults = !faults().isEmpty();
    tally = new FaultTally();
    lastFault = OutputPosition.NONE;
    return hadFaults;
  }

  List<FaultCount> faults() {
    return tally.counts();
  }
}
