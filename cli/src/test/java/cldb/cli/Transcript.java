package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** What one command printed, and how it ended. */
record Transcript(int exitCode, String out, String err) {
  /** Runs cldb inside this JVM. */
  static Transcript of(Object... args) {
    return typing("", args);
  }

  static Transcript typing(String input, Object... args) {
    var out = new ByteArrayOutputStream();
    Transcript rest = printingTo(out, input, args);
    return new Transcript(rest.exitCode, out.toString(UTF_8), rest.err);
  }

  static Transcript printingTo(OutputStream out, String input, Object... args) {
    InputStream realIn = System.in;
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    var err = new ByteArrayOutputStream();
    try {
      System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
      System.setOut(new PrintStream(out, true, UTF_8));
      System.setErr(new PrintStream(err, true, UTF_8));
      int exitCode = Main.run(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
      return new Transcript(exitCode, "", err.toString(UTF_8));
    } finally {
      System.setIn(realIn);
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }

  /** Runs a line of the shell in a folder. In it, {@code cldb} is the real command. */
  static Transcript ofShell(Path folder, String line) throws IOException, InterruptedException {
    Path out = folder.resolve(".out");
    Path err = folder.resolve(".err");
    Process shell =
        shell(folder, line).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    shell.getOutputStream().close();
    if (!shell.waitFor(2, TimeUnit.MINUTES)) {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      throw new AssertionError("'" + line + "' hangs");
    }
    return new Transcript(shell.exitValue(), Files.readString(out), Files.readString(err));
  }

  static ProcessBuilder shell(Path folder, String line) {
    var builder = new ProcessBuilder("bash", "-c", "cldb() { \"$CLDB\" \"$@\"; }\n" + line);
    builder.environment().put("CLDB", System.getProperty("cldb.command"));
    return builder.directory(folder.toFile());
  }
}
