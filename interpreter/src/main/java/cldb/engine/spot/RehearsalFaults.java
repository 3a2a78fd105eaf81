package cldb.engine.spot;

import cldb.engine.exec.FaultTally;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.util.function.Supplier;

/** Keeps a rehearsal's faults. All else that it says, the launch will say itself. */
final class RehearsalFaults implements Monitor {
  final FaultTally tally = new FaultTally();

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    tally.add(item, kind, fault);
  }

  @Override
  public void print(byte[] text) {}

  @Override
  public void notice(String message) {}
}
