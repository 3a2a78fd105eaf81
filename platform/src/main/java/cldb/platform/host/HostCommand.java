package cldb.platform.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to start a host program.
 *
 * @param command the program and its arguments; a bare name is looked for on the PATH
 * @param environment changes to cldb's own environment, where null removes a variable
 * @param input a file that is its standard input, in place of what {@code streams} says
 */
public record HostCommand(
    List<String> command,
    Path workingDirectory,
    Map<String, @Nullable String> environment,
    Streams streams,
    @Nullable Path input) {
  /** A host whose input is that of its {@code streams}. */
  public HostCommand(
      List<String> command,
      Path workingDirectory,
      Map<String, @Nullable String> environment,
      Streams streams) {
    this(command, workingDirectory, environment, streams, null);
  }

  /** Where the host's standard streams lead. */
  public enum Streams {
    /** To cldb's own. */
    INHERITED,
    /** Its output to {@link HostListener#output}; its input is empty. */
    PIPED
  }
}
