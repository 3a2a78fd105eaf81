package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.memory.ResourceException;
import cldb.platform.executor.DeviceException;
import cldb.platform.host.ExactCommand;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.report.InternalErrors;
import cldb.platform.report.Version;
import cldb.platform.spec.ErrorCode;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs one subcommand, and turns whatever goes wrong into a message and an exit code. */
public final class Main {
  private Main() {}

  /** Runs cldb, and ends the process. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.setOut(
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, encoding("stdout")));
    System.setErr(
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, encoding("stderr")));
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) ->
            complain(InternalErrors.describe("working in thread " + thread.getName(), failure)));
    System.exit(run(ExactCommand.ofThisProcess(args)));
  }

  /** The launcher for Windows names the code page of a stream that is a console. */
  private static Charset encoding(String stream) {
    return Charset.forName(System.getProperty("cldb." + stream + ".encoding", "UTF-8"), UTF_8);
  }

  /** Runs cldb on the process's streams, and returns its exit code. */
  public static int run(String... args) {
    try {
      int exitCode = dispatch(args);
      StandardStreams.requireOutput();
      return exitCode;
    } catch (CommandFailure e) {
      complain(e.getMessage());
      return e.exitCode();
    } catch (InvalidPathException e) {
      complain("'" + e.getInput() + "' cannot be a file's name: " + e.getReason());
      return ExitCode.USAGE;
    } catch (LaunchFileException e) {
      System.err.println(e.getMessage());
      return ExitCode.USAGE;
    } catch (DeviceException e) {
      complain(e.getMessage());
      return e.code() == ErrorCode.DEVICE_NOT_AVAILABLE.code()
          ? ExitCode.USAGE
          : ExitCode.FOUND_PROBLEM;
    } catch (ResourceException e) {
      complain(e.getMessage());
      return ExitCode.FOUND_PROBLEM;
    } catch (Throwable e) {
      complain(InternalErrors.describe("running 'cldb " + String.join(" ", args) + "'", e));
      return ExitCode.INTERNAL_ERROR;
    }
  }

  private static int dispatch(String[] args) throws Exception {
    if (args.length == 0) {
      System.err.print(Commands.usage());
      return ExitCode.USAGE;
    }
    switch (args[0]) {
      case "--version", "-V", "version" -> System.out.println("cldb " + Version.current());
      case "--help", "-h", "help" -> {
        if (args.length > 1) {
          return execute(args[1], "--help");
        }
        System.out.print(Commands.usage());
      }
      default -> {
        return execute(args[0], Arrays.copyOfRange(args, 1, args.length));
      }
    }
    return ExitCode.CLEAN;
  }

  private static int execute(String name, String... args) throws Exception {
    Preload.forCommand(name);
    return Parser.parse(name, args).call();
  }

  private static void complain(@Nullable String message) {
    System.err.println("cldb: error: " + message);
  }
}
