package cldb.engine.exec;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.util.function.Supplier;

/** Hears the few things that a running work-group does beyond computing. Each may throw Halt. */
public interface Monitor {
  /** Comes before the instruction takes effect, and only for the checks that are on. */
  void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault);

  void print(byte[] text);

  void notice(String message);

  /** The runner's {@link HaltFlag} is up. */
  default void halting() {
    throw new Halt();
  }

  /** Comes before each access to an allocation that was given to {@link LaunchMemory#watch}. */
  default void access(GroupContext item, long address, long size, boolean isWrite) {}

  /** Compiled code has come to a hook whose condition holds, or whose value is these bits. */
  default void hook(GroupContext item, int id, long bits) {}

  /** A hook's expression has faulted, so it has no value. */
  default void hookFailed(GroupContext item, int id, CheckKind kind) {}
}
