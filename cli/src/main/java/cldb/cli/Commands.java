package cldb.cli;

import cldb.frontend.source.Spelling;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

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

  static Callable<Integer> create(String name) {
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

  /**
   * Makes the commands whose start-up counts, where their arguments need no parsing. That spares
   * picocli's reading of annotations, which adds a quarter to the time of an empty run.
   */
  static Optional<Callable<Integer>> withoutOptions(String name, List<String> args) {
    if (args.isEmpty()) {
      return name.equals("dap") || name.equals("lsp")
          ? Optional.of(create(name))
          : Optional.empty();
    }
    boolean isFileFirst = !args.getFirst().startsWith("-");
    return Optional.ofNullable(
        switch (name) {
          case "exec" ->
              args.size() > 1 && args.getFirst().equals("--")
                  ? new ExecCommand(args.subList(1, args.size()))
                  : null;
          case "run" ->
              isFileFirst && args.size() == 1 ? new RunCommand(Path.of(args.getFirst())) : null;
          case "check" ->
              isFileFirst
                      && args.stream().noneMatch(arg -> arg.startsWith("--") || arg.equals("-h"))
                  ? new CheckCommand(args)
                  : null;
          default -> null;
        });
  }

  static String usage() {
    var text = new StringBuilder("A source-level debugger for OpenCL C kernels.\n");
    text.append("Usage: cldb COMMAND [OPTIONS]\n\n");
    SUMMARIES.forEach((name, summary) -> text.append("  %-11s %s\n".formatted(name, summary)));
    return text + "\n'cldb COMMAND --help' tells more, and 'cldb --version' the version.\n";
  }
}
