package cldb.platform.log;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.platform.programs.BuiltProgram;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A launch whose turn has come. Its runner runs it, with one call of {@link #runOnEngine} or {@link
 * #runOnDevice}. It is valid until the runner returns.
 */
public interface PendingLaunch {
  /** Its place among the run's launches, from 1. */
  long number();

  /** Its place among the launches of kernels of its name, from 1. */
  long nth();

  /** The call that enqueued it. */
  Origin origin();

  /** The kernel's name. */
  String kernelName();

  /** The program that holds the kernel. */
  BuiltProgram program();

  /** The engine's form of the kernel; empty when only the real device could compile it. */
  Optional<Kernel> kernel();

  /**
   * Shows the launch without running it, as for a capture: its buffers hold their newest contents,
   * and must not be changed. Needs a {@link #kernel}.
   */
  Launch inspect();

  /**
   * Brings the buffers to the engine and hands the launch to {@code runner}. Needs a {@link
   * #kernel}. If the runner throws, the host sees the command fail.
   */
  void runOnEngine(Consumer<Launch> runner);

  /** Runs the launch on the session's real device. */
  void runOnDevice();

  /** Writes a kernel's printf output to the host's stdout. Any thread may call it. */
  void print(byte[] text);

  /** Runs the action if the launch is given up, as when its host ends. It must not block. */
  void onCancel(Runnable cancel);

  /** Makes a launch on the engine end soon. Any thread may call it. */
  void cancel();
}
