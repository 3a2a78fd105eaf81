package cldb.platform.capture;

import cldb.engine.Launch;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.ByteText;
import cldb.platform.files.Draft;
import cldb.platform.launchfile.LaunchWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes one capture, which is whole or absent. */
public final class Capture {
  private static final String LAUNCH_FILE = "launch.json";

  private Capture() {}

  /**
   * Saves a launch whose buffers hold its inputs, in place of an older capture of the same name.
   *
   * @param sources the {@code inputs} of the program's compilation
   * @return {@code folder/<number>-<kernel>/launch.json}
   */
  public static Path save(Launch launch, List<CompileRequest> sources, Path folder)
      throws IOException {
    Path target = folder.resolve(launch.number() + "-" + launch.kernel().name());
    if (Files.exists(target) && !Files.exists(target.resolve(LAUNCH_FILE))) {
      throw new IOException(target + " is in the way, and is not a capture");
    }
    String heading =
        "// Launch %d of kernel '%s', captured by cldb. Replay it with 'cldb run' or 'cldb debug'.\n"
            .formatted(launch.number(), launch.kernel().name());
    try (Draft draft = Draft.of(target)) {
      String text = LaunchWriter.write(launch, new SourceBundle(draft).write(sources), draft);
      draft.write(LAUNCH_FILE, out -> out.write(ByteText.encode(heading + text)));
      draft.commit();
    }
    return target.resolve(LAUNCH_FILE);
  }
}
