package cldb.platform.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** A terminal of someone else's, such as an editor's. */
@FunctionalInterface
public interface Terminal {
  /** Asks it to start a command, and returns at once. The result fails if it will not. */
  CompletionStage<?> run(List<String> command, Path directory, Map<String, String> environment);
}
