package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.ByteText;
import cldb.platform.system.OperatingSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Remembers the options that hosts build with, for the language server. Each program has a small
 * file, which its next build replaces. A host never hears of a failure here.
 */
public final class HostBuilds {
  /** The first line. The directory, the names and the options follow. */
  private static final String FORMAT = "cldb build 1";

  private static final int MAX_FILES = 256;

  private final Path folder;

  public HostBuilds(Path folder) {
    this.folder = folder;
  }

  /** Those in the user's folder for state. */
  public static HostBuilds ofUser() {
    return new HostBuilds(OperatingSystem.CURRENT.folders().state().resolve("builds"));
  }

  /** Notes a build. One with no options only makes an earlier one forgotten. */
  public void remember(CompileRequest request) {
    String names = String.join(" ", HostBuild.namesIn(request.source().text()));
    String program = String.join("\n", FORMAT, request.workingDirectory().toString(), names, "");
    File file = folder.resolve(Integer.toHexString(program.hashCode())).toFile();
    try {
      if (request.options().isBlank()) {
        Files.deleteIfExists(file.toPath());
        return;
      }
      if (!file.exists()) {
        Files.createDirectories(folder);
        makeRoom();
      }
      Files.write(file.toPath(), ByteText.encode(program.concat(request.options())));
    } catch (IOException _) {
      // The editor then lacks the options, as it would had the host not run under cldb.
    }
  }

  /** All that can be read. */
  public List<HostBuild> latestFirst() {
    List<HostBuild> builds = new ArrayList<>();
    for (File file : filesLatestFirst()) {
      try {
        String[] parts = ByteText.decode(Files.readAllBytes(file.toPath())).split("\n", 4);
        if (parts.length == 4 && parts[0].equals(FORMAT)) {
          Set<String> names = Set.copyOf(List.of(parts[2].split(" ", -1)));
          builds.add(new HostBuild(Path.of(parts[1]), names, parts[3]));
        }
      } catch (IOException | InvalidPathException _) {
        // Another process has just removed it, or is writing it.
      }
    }
    return builds;
  }

  private void makeRoom() throws IOException {
    String[] names = folder.toFile().list();
    if (names != null && names.length >= MAX_FILES) {
      for (File old : filesLatestFirst().stream().skip(MAX_FILES / 2).toList()) {
        Files.deleteIfExists(old.toPath());
      }
    }
  }

  private List<File> filesLatestFirst() {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .map(file -> Map.entry(-file.lastModified(), file))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
