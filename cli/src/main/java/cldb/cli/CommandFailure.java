package cldb.cli;

import cldb.frontend.source.ExplainedFailure;

/** Ends a command with a message for the user and an exit code. */
final class CommandFailure extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  private final int exitCode;

  CommandFailure(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  static CommandFailure usage(String message) {
    return new CommandFailure(ExitCode.USAGE, message);
  }

  int exitCode() {
    return exitCode;
  }
}
