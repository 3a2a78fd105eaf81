package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.ByteText;
import cldb.platform.launchfile.ProfileWriter;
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
  /** The first line. The directory, the names, the profile and the options follow. */
  private static final String FORMAT = "cldb build 2";

  /** The same with no line for the profile. */
  private static final String FIRST_FORMAT = "cldb build 1";

  private static final int MAX_FILES = 256;

  private final Path folder;

  public HostBuilds(Path folder) {
    this.folder = folder;
  }

  /** Those in the user's folder for state. */
  public static HostBuilds ofUser() {
    return new HostBuilds(OperatingSystem.CURRENT.folders().state().resolve("builds"));
  }

  /** Notes a build. One with no options and no profile only makes an earlier one forgotten. */
  public void remember(CompileRequest request) {
    String names = String.join(" ", HostBuild.namesIn(request.source().text()));
    String program = String.join("\n", "", request.workingDirectory().toString(), names, "");
    // A file's name does not depend on its format, so that a build replaces one of any.
    File file = folder.resolve(Integer.toHexString((FIRST_FORMAT + program).hashCode())).toFile();
    String profile = lineOf(request.profile());
    try {
      if (request.options().isBlank() && profile.isEmpty()) {
        Files.deleteIfExists(file.toPath());
        return;
      }
      if (!file.exists()) {
        Files.createDirectories(folder);
        makeRoom();
      }
      Files.write(
          file.toPath(), ByteText.encode(FORMAT + program + profile + "\n" + request.options()));
    } catch (IOException _) {
      // The editor then lacks the options, as it would had the host not run under cldb.
    }
  }

  /** All that can be read. */
  public List<HostBuild> latestFirst() {
    List<HostBuild> builds = new ArrayList<>();
    for (File file : filesLatestFirst()) {
      try {
        String text = ByteText.decode(Files.readAllBytes(file.toPath()));
        int count = text.startsWith(FORMAT + "\n") ? 5 : 4;
        String[] parts = text.split("\n", count);
        if (parts.length == count && (count == 5 || parts[0].equals(FIRST_FORMAT))) {
          Set<String> names = Set.copyOf(List.of(parts[2].split(" ", -1)));
          builds.add(
              new HostBuild(
                  Path.of(parts[1]), names, count == 5 ? parts[3] : "", parts[count - 1]));
        }
      } catch (IOException | InvalidPathException _) {
        // Another process has just removed it, or is writing it.
      }
    }
    return builds;
  }

  private static String lineOf(Profile profile) {
    boolean isOwn =
        profile.dialect().equals(Profile.OWN.dialect())
            && profile.answers().equals(Profile.OWN.answers());
    return isOwn ? "" : ProfileWriter.text(profile).replace('\n', ' ');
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
