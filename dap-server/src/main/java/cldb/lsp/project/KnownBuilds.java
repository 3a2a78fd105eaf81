package cldb.lsp.project;

import cldb.frontend.source.SourceFile;
import cldb.lsp.text.LenientJson;
import cldb.platform.sources.HostBuild;
import cldb.platform.sources.HostBuilds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a source's build options and profile in launch files, the last run of a host, and captures.
 */
final class KnownBuilds {
  /** How a capture's launch file begins. Its source is a copy, so it is known by its kernels. */
  private static final String CAPTURE_HEADING = "// Launch ";

  /** A capture keeps each header under this folder, followed by the whole of its old path. */
  private static final Pattern MIRRORED = Pattern.compile("(?<=[\\s=\"'<])include(?=/)");

  private static final int MAX_CAPTURES = 200;

  private record Described(List<BuildSettings> builds, boolean isCapture) {}

  private final HostBuilds hostBuilds;
  private final FileCache<Described> launchFiles;
  private final FileCache<Set<String>> landmarks;
  private List<HostBuild> ofHosts;

  KnownBuilds(Documents documents, HostBuilds hostBuilds) {
    this.hostBuilds = hostBuilds;
    launchFiles = new FileCache<>(documents, KnownBuilds::describe);
    landmarks = new FileCache<>(documents, file -> HostBuild.namesIn(file.text()));
    ofHosts = hostBuilds.latestFirst();
  }

  /** Looks for hosts that have run since, and tells whether there were any. */
  boolean updateHostBuilds() {
    List<HostBuild> before = ofHosts;
    ofHosts = hostBuilds.latestFirst();
    return !ofHosts.equals(before);
  }

  Optional<BuildSettings> of(Path source, WorkspaceFiles listing, List<Path> roots) {
    return builds(listing.launchFiles().stream())
        .filter(build -> isSameFile(build.source(), source))
        .findFirst()
        .map(
            build ->
                new BuildSettings(
                    source, build.options(), build.directory(), build.like(), build.origin()))
        .or(() -> ofHost(source, roots))
        .or(() -> ofCapture(source, listing));
  }

  private Optional<BuildSettings> ofHost(Path source, List<Path> roots) {
    Set<String> names = landmarks.of(source).orElse(Set.of());
    // Projects share names such as "add", so the host that ran nearest to the source wins.
    return ofHosts.stream()
        .filter(host -> host.includes(source) || HostBuild.resemble(names, host.names()))
        .filter(host -> isNear(host.directory(), source, roots))
        .max(Comparator.comparingInt(host -> commonDepth(host.directory(), source)))
        .map(
            host ->
                new BuildSettings(
                    source,
                    host.options(),
                    host.directory(),
                    host.profile(),
                    "the last run of a host"));
  }

  private Optional<BuildSettings> ofCapture(Path source, WorkspaceFiles listing) {
    Set<String> names = landmarks.of(source).orElse(Set.of());
    Stream<Path> latestFirst =
        listing.launchFiles().stream()
            .filter(file -> launchFiles.of(file).filter(Described::isCapture).isPresent())
            .map(file -> Map.entry(-file.toFile().lastModified(), file))
            .sorted(Map.Entry.comparingByKey())
            .limit(MAX_CAPTURES)
            .map(Map.Entry::getValue);
    return builds(latestFirst)
        .filter(copy -> HostBuild.resemble(names, landmarks.of(copy.source()).orElse(Set.of())))
        .findFirst()
        .map(
            copy ->
                new BuildSettings(
                    source,
                    MIRRORED.matcher(copy.options()).replaceAll(""),
                    copy.directory(),
                    copy.like(),
                    copy.origin()));
  }

  private Stream<BuildSettings> builds(Stream<Path> files) {
    return files
        .flatMap(file -> launchFiles.of(file).stream())
        .flatMap(described -> described.builds.stream())
        .filter(build -> !build.options().isEmpty() || !build.like().isEmpty());
  }

  private static Described describe(SourceFile file) {
    Path folder = BuildSettings.directoryOf(file.path().orElseThrow());
    String origin = file.path().orElseThrow().toString();
    if (!folder.endsWith(".vscode")) {
      List<BuildSettings> builds =
          BuildSettings.describedBy(LenientJson.parse(file.text()), folder, origin);
      return new Described(builds, file.text().startsWith(CAPTURE_HEADING));
    }
    Path workspace = folder.resolveSibling("");
    String text =
        file.text().replace("${workspaceFolder}", workspace.toString().replace('\\', '/'));
    return new Described(
        LenientJson.parse(text).get("configurations").stream()
            .flatMap(all -> all.each().stream())
            .flatMap(launch -> BuildSettings.describedBy(launch, workspace, origin).stream())
            .toList(),
        false);
  }

  private static boolean isNear(Path directory, Path source, List<Path> roots) {
    return source.startsWith(directory)
        || directory.startsWith(source.resolveSibling(""))
        || roots.stream().anyMatch(root -> directory.startsWith(root) && source.startsWith(root));
  }

  private static int commonDepth(Path one, Path other) {
    int depth = 0;
    while (depth < Math.min(one.getNameCount(), other.getNameCount())
        && one.getName(depth).equals(other.getName(depth))) {
      depth++;
    }
    return depth;
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }
}
