package cldb.lsp.project;

import cldb.frontend.profile.Profile;
import cldb.lsp.text.LenientJson;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a source is compiled.
 *
 * @param directory what the relative paths in the options start from
 * @param like the device to play: a vendor, a profile's path or its JSON; empty for cldb's own
 * @param origin where the options were found, in words
 */
public record BuildSettings(
    Path source, String options, Path directory, String like, String origin) {
  /** The builds that a launch file or a launch configuration describes: its own, then its links. */
  public static List<BuildSettings> describedBy(LenientJson launch, Path directory, String origin) {
    String like = launch.string("like").map(LenientJson::text).orElse("");
    return Stream.concat(
            Stream.of(launch), launch.get("link").stream().flatMap(all -> all.each().stream()))
        .flatMap(part -> of(part, directory, like, origin).stream())
        .toList();
  }

  /** What a launch file's paths start from, even when it is reached through a link. */
  public static Path directoryOf(Path launchFile) {
    try {
      return (Files.isSymbolicLink(launchFile) ? launchFile.toRealPath() : launchFile)
          .resolveSibling("");
    } catch (IOException _) {
      return launchFile.resolveSibling("");
    }
  }

  /** Empty if no source is named. */
  public static Optional<BuildSettings> of(
      LenientJson part, Path directory, String like, String origin) {
    String options =
        part.get("buildOptions").stream()
            .flatMap(words -> words.each().stream())
            .filter(word -> word.kind() == LenientJson.Kind.STRING)
            .map(LenientJson::text)
            .collect(Collectors.joining(" "));
    try {
      return part.string("source")
          .map(name -> directory.resolve(name.text().replace('\\', '/')).normalize())
          .map(source -> new BuildSettings(source, options.strip(), directory, like, origin));
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** One that cannot be read is an error in its launch file, and cldb's own device stands in. */
  Profile profile() {
    try {
      return like.isEmpty()
          ? Profile.OWN
          : like.startsWith("{")
              ? ProfileFile.parse(like, directory)
              : ProfileFile.choose(like, directory);
    } catch (LaunchFileException _) {
      return Profile.OWN;
    }
  }
}
