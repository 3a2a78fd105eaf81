package cldb.platform.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Turns a bug in cldb into one line for the user, and keeps its stack trace in a log. */
public final class InternalErrors {
  /** An error that repeats for every work-item or request must not fill the disk. */
  private static final long MAX_LOG_BYTES = 4 << 20;

  private static @Nullable Path log;

  private InternalErrors() {}

  /**
   * Logs an unexpected failure and returns what to tell the user.
   *
   * @param doing what cldb was doing, such as {@code "running kernel 'blur'"}
   */
  public static String describe(String doing, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "out of memory while %s (%s); CLDB_JAVA_OPTIONS=-Xmx16g sets the size of cldb's heap"
          .formatted(doing, failure.getMessage());
    }
    String message = "internal error while " + doing;
    try {
      return message + "; this is a bug in cldb, and the details are in " + append(doing, failure);
    } catch (IOException e) {
      return message + ": " + failure + " (no log was written: " + FileErrors.reason(e) + ")";
    }
  }

  private static synchronized Path append(String doing, Throwable failure) throws IOException {
    if (log == null || !Files.exists(log)) {
      log = Files.createTempFile("cldb-", ".log");
    }
    if (Files.size(log) < MAX_LOG_BYTES) {
      var entry = new StringWriter();
      var out = new PrintWriter(entry);
      out.printf(
          "%s cldb %s on Java %s, while %s%n",
          Instant.now(), Version.current(), Runtime.version(), doing);
      failure.printStackTrace(out);
      Files.write(log, entry.toString().getBytes(UTF_8), StandardOpenOption.APPEND);
    }
    return log;
  }
}
