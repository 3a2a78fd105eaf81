package cldb.cli;

/** A lone kernel's printf goes to standard output, and remarks about it to standard error. */
final class StandardStreams {
  private StandardStreams() {}

  static void print(byte[] text) {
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

  static void note(String message) {
    System.err.println("cldb: note: " + message);
  }
}
