package cldb.cli;

import cldb.platform.recording.Recorder;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options that record a host's run. */
final class RecordOptions {
  private @Nullable Path folder;
  private @Nullable Integer outputMib;

  void declare(Syntax syntax) {
    syntax.value(
        "--record",
        "DIR",
        Path.class,
        it -> folder = it,
        "Save the host's whole run, for 'cldb run', 'debug' and 'compare'.");
    syntax.value(
        "--record-outputs",
        "MIB",
        Integer.class,
        it -> outputMib = it,
        "Keep so much of a device's outputs, and then digests (default: "
            + Recorder.DEFAULT_OUTPUT_MIB
            + ").");
  }

  Optional<Recorder.Request> request() {
    if (outputMib != null && (folder == null || outputMib < 0)) {
      throw CommandFailure.usage("--record-outputs needs --record DIR, and must not be negative");
    }
    return Optional.ofNullable(folder).map(to -> Recorder.Request.of(to, outputMib));
  }
}
