package cldb.cli;

import cldb.engine.LaunchOutput;
import cldb.platform.report.InternalErrors;

/** A lone kernel's printf goes to standard output, and remarks about it to standard error. */
final class StandardStreams implements LaunchOutput {
  @Override
  public void print(byte[] text) {
    System.out.write(text, 0, text.length);
    // Without this, a kernel that prints for ever would outlive 'cldb run | head'.
    requireOutput();
  }

  /** Throws if something was printed and did not arrive, as on a full disk. */
  static void requireOutput() {
    if (System.out.checkError()) {
      throw new CommandFailure(ExitCode.FOUND_PROBLEM, "cannot write to standard output");
    }
  }

  @Override
  public void notice(String message) {
    System.err.println("cldb: note: " + message);
  }

  @Override
  public String describeDefect(String doing, Throwable defect) {
    return InternalErrors.describe(doing, defect);
  }
}
