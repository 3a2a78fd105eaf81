package cldb.cli;

import cldb.platform.recording.Recorder;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that record a host's run. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class RecordOptions {
  @Option(
      names = "--record",
      paramLabel = "DIR",
      description = "Save the host's whole run, for 'cldb run', 'debug' and 'compare'.")
  private @Nullable Path folder;

  @Option(
      names = "--record-outputs",
      paramLabel = "MIB",
      description =
          "Keep so much of a device's outputs, and then digests (default: "
              + Recorder.DEFAULT_OUTPUT_MIB
              + ").")
  private @Nullable Integer outputMib;

  Optional<Recorder.Request> request() {
    if (outputMib != null && (folder == null || outputMib < 0)) {
      throw CommandFailure.usage("--record-outputs needs --record DIR, and must not be negative");
    }
    return Optional.ofNullable(folder).map(to -> Recorder.Request.of(to, outputMib));
  }
}
