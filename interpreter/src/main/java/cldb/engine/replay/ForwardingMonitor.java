package cldb.engine.replay;

import cldb.engine.exec.GroupContext;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runners keep one monitor for life, while passes come and go. */
final class ForwardingMonitor implements Monitor {
  /** Absent between moves. */
  @Nullable Monitor listener;

  private Monitor target() {
    return Objects.requireNonNull(listener);
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    target().fault(item, kind, fault);
  }

  @Override
  public void print(byte[] text) {
    target().print(text);
  }

  @Override
  public void notice(String message) {
    target().notice(message);
  }

  @Override
  public void halting() {
    target().halting();
  }

  @Override
  public void access(GroupContext item, long address, long size, boolean isWrite) {
    target().access(item, address, size, isWrite);
  }

  @Override
  public void hook(GroupContext item, int id, long bits) {
    target().hook(item, id, bits);
  }

  @Override
  public void hookFailed(GroupContext item, int id, CheckKind kind) {
    target().hookFailed(item, id, kind);
  }
}
