package cldb.platform.capture;

import cldb.engine.Launch;
import cldb.frontend.CompileRequest;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.platform.files.AtomicFile;
import cldb.platform.launchfile.LaunchWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Writes one capture. It is made under a hidden name and renamed, so it is whole or absent. */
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
    Path draft = Files.createDirectory(AtomicFile.draftBeside(target));
    try {
      LaunchWriter.write(
          launch,
          new SourceBundle(draft).write(sources),
          comment(launch),
          draft.resolve(LAUNCH_FILE));
      replace(target, draft);
    } finally {
      deleteTree(draft);
    }
    return target.resolve(LAUNCH_FILE);
  }

  private static String comment(Launch launch) {
    List<String> globals =
        launch.kernel().program().unit().variables().stream()
            .filter(variable -> variable.space() == AddressSpace.GLOBAL)
            .filter(variable -> !variable.declared().isConst())
            .map(Variable::name)
            .toList();
    return "Launch %d of kernel '%s', captured by cldb. Replay it with 'cldb run' or 'cldb debug'."
            .formatted(launch.number(), launch.kernel().name())
        + (globals.isEmpty()
            ? ""
            : "\nThese program-scope variables start afresh: " + String.join(", ", globals));
  }

  private static void replace(Path target, Path draft) throws IOException {
    Path older = AtomicFile.draftBeside(target);
    if (Files.exists(target)) {
      Files.move(target, older, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    deleteTree(older);
  }

  private static void deleteTree(Path root) throws IOException {
    if (!Files.exists(root)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
