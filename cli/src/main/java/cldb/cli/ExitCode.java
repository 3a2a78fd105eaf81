package cldb.cli;

/** How a command ends. {@code exec} passes on its host's code instead. */
final class ExitCode {
  static final int CLEAN = 0;

  /** A compile error, a fault, a difference, or a device that failed. */
  static final int FOUND_PROBLEM = 1;

  /** Wrong usage or a bad launch file. */
  static final int USAGE = 2;

  /** A bug in cldb; EX_SOFTWARE of sysexits.h. */
  static final int INTERNAL_ERROR = 70;

  private ExitCode() {}
}
