package cldb.cli;

import cldb.frontend.source.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;

/** The subcommands. Only the one that is asked for is made, as each costs start-up time. */
final class Commands {
  private static final Map<String, String> SUMMARIES = new LinkedHashMap<>();

  static {
    SUMMARIES.put("debug", "Debug a kernel or a host program in the terminal, with gdb's commands");
    SUMMARIES.put("exec", "Run a host program with cldb as its OpenCL platform");
    SUMMARIES.put(
        "run", "Run one kernel from a launch file, or replay a recording, with no host program");
    SUMMARIES.put("dap", "Be the debug adapter of an editor, on standard input and output");
    SUMMARIES.put("lsp", "Be the language server of an editor, on standard input and output");
    SUMMARIES.put("check", "Compile a source file, and report its errors");
    SUMMARIES.put("init", "Write a launch file from a kernel's signature");
    SUMMARIES.put("devices", "List the real OpenCL devices");
    SUMMARIES.put("compare", "Show where the engine and a device, or two recordings, first differ");
    SUMMARIES.put("doctor", "Check Java, the driver, the ICD loader and the devices");
    SUMMARIES.put("completion", "Print the completion script for bash and zsh");
  }

  private Commands() {}

  static Subcommand create(String name) {
    return switch (name) {
      case "debug" -> new DebugCommand();
      case "exec" -> new ExecCommand();
      case "run" -> new RunCommand();
      case "dap" -> new DapCommand();
      case "lsp" -> new LspCommand();
      case "check" -> new CheckCommand();
      case "init" -> new InitCommand();
      case "devices" -> new DevicesCommand();
      case "compare" -> new CompareCommand();
      case "doctor" -> new DoctorCommand();
      case "completion" -> new CompletionCommand();
      default ->
          throw CommandFailure.usage(
              "unknown command '%s'%s\nSee 'cldb --help'."
                  .formatted(name, Spelling.suggestion(name, SUMMARIES.keySet())));
    };
  }

  static Map<String, String> summaries() {
    return SUMMARIES;
  }

  static String usage() {
    var text = new StringBuilder("A source-level debugger for OpenCL C kernels.\n");
    text.append("Usage: cldb COMMAND [OPTIONS]\n\n");
    SUMMARIES.forEach((name, summary) -> text.append("  %-11s %s\n".formatted(name, summary)));
    return text + "\n'cldb COMMAND --help' tells more, and 'cldb --version' the version.\n";
  }
}
