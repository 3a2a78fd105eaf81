package cldb.cli;

import cldb.frontend.source.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The subcommands. Picocli builds only the one that is asked for, as each costs start-up time. */
final class Commands {
  private static final Map<String, String> SUMMARIES = new LinkedHashMap<>();

  static {
    SUMMARIES.put("debug", "Debug a kernel or a host program in the terminal, with gdb's commands");
    SUMMARIES.put("exec", "Run a host program with cldb as its OpenCL platform");
    SUMMARIES.put("run", "Run one kernel from a launch file, with no host program");
    SUMMARIES.put("dap", "Be the debug adapter of an editor, on standard input and output");
    SUMMARIES.put("check", "Compile a source file, and report its errors");
    SUMMARIES.put("init", "Write a launch file from a kernel's signature");
    SUMMARIES.put("devices", "List the real OpenCL devices");
    SUMMARIES.put("compare", "Run a launch on the engine and on a device, and show what differs");
    SUMMARIES.put("doctor", "Check Java, the driver, the ICD loader and the devices");
    SUMMARIES.put("completion", "Print the completion script for bash and zsh");
  }

  private Commands() {}

  private static Callable<Integer> create(String name) {
    return switch (name) {
      case "debug" -> new DebugCommand();
      case "exec" -> new ExecCommand();
      case "run" -> new RunCommand();
      case "dap" -> new DapCommand();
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

  static CommandLine parserOf(String name) {
    var line = new CommandLine(create(name)).setCommandName("cldb " + name);
    // An argument that starts with @ is the host's or the compiler's, and not a file of arguments.
    line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    line.setOverwrittenOptionsAllowed(true);
    var spec = line.getCommandSpec();
    spec.usageMessage().header(SUMMARIES.get(name) + ".").sortOptions(false).width(100);
    spec.usageMessage().abbreviateSynopsis(true).longOptionsMaxWidth(30);
    if (spec.findOption("--help") == null) {
      spec.addOption(
          OptionSpec.builder("-h", "--help")
              .usageHelp(true)
              .description("Show this help.")
              .build());
    }
    return line;
  }

  static String usage() {
    var text = new StringBuilder("A source-level debugger for OpenCL C kernels.\n");
    text.append("Usage: cldb COMMAND [OPTIONS]\n\n");
    SUMMARIES.forEach((name, summary) -> text.append("  %-11s %s\n".formatted(name, summary)));
    return text + "\n'cldb COMMAND --help' tells more, and 'cldb --version' the version.\n";
  }
}
