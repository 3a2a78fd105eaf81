package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The files that a build names: its sources and headers, {@code -s}, and {@code #line}. */
final class NamedFiles {
  /** A folder with more kernels than this is a collection, and too much to read at each build. */
  private static final int MAX_NEARBY = 64;

  private final Set<Path> workingDirectories = new LinkedHashSet<>();
  private final List<SourceFile> built;
  private final Set<Path> folders = new LinkedHashSet<>();
  private final Set<Path> all = new LinkedHashSet<>();
  private final List<String> complaints = new ArrayList<>();
  private final Map<String, List<Span>> markedCode = new LinkedHashMap<>();
  private final Map<String, Path> markedFiles = new HashMap<>();

  NamedFiles(List<SourceFile> built, List<CompileRequest> inputs, List<Span> code) {
    this.built = built;
    built.forEach(file -> file.path().ifPresent(all::add));

    for (CompileRequest input : inputs) {
      Path directory = input.workingDirectory();
      BuildOptions options = BuildOptions.parse(input.options());
      options
          .sourcePath()
          .ifPresent(
              written ->
                  HostPaths.find(written, directory)
                      .ifPresentOrElse(
                          all::add,
                          () ->
                              complaints.add(
                                  "the -s option names " + written + ", which does not exist")));
      options.diagnostics().forEach(warning -> complaints.add(warning.message()));
      folders.add(directory);
      workingDirectories.add(directory);
      options
          .includeDirectories()
          .forEach(dir -> HostPaths.find(dir, directory).ifPresent(folders::add));
    }
    all.forEach(file -> folders.add(file.resolveSibling("")));
    for (Span span : code) {
      if (span.marker() != null && !span.presumedFile().equals(span.file().name())) {
        markedCode.computeIfAbsent(span.presumedFile(), _ -> new ArrayList<>()).add(span);
      }
    }
    for (String name : markedCode.keySet()) {
      find(name).ifPresent(path -> markedFiles.put(name, path));
    }
    all.addAll(markedFiles.values());
  }

  /** The file that a name in a {@code #line} directive leads to. */
  Optional<Path> find(String name) {
    return folders.stream().flatMap(folder -> HostPaths.find(name, folder).stream()).findFirst();
  }

  /** Those that exist. */
  Set<Path> all() {
    return all;
  }

  /**
   * The other {@code .cl} files in the working directory, from where most hosts read theirs, and
   * those on the host's command line.
   *
   * @param withHost whether to add the host's sources, and the files that they name
   */
  List<Path> nearby(boolean withHost) {
    var found = new TreeSet<Path>();
    for (Path directory : workingDirectories) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.cl")) {
        files.forEach(file -> found.add(file.toAbsolutePath().normalize()));
      } catch (IOException | DirectoryIteratorException e) {
        // The text is then shown without its file.
      }
    }
    found.removeAll(all);
    if (found.size() > MAX_NEARBY) {
      found.clear();
    }
    for (SourceFile file : built) {
      if (file.origins() instanceof LazyOrigins origins) {
        origins.mentioned(withHost).stream()
            .filter(path -> !all.contains(path))
            .forEach(found::add);
      }
    }
    return List.copyOf(found);
  }

  /** What is wrong with the build options, such as a path after {@code -s} that leads nowhere. */
  List<String> complaints() {
    return complaints;
  }

  /** The names in {@code #line} directives that mean this file. */
  List<String> markersOf(Path file) {
    return markedCode.keySet().stream().filter(name -> means(name, file)).toList();
  }

  /** A name that leads nowhere was written on another machine, so only its last part counts. */
  private boolean means(String name, Path file) {
    String written = name.replace('\\', '/');
    Path found = markedFiles.get(name);
    return found == null
        ? written
            .substring(written.lastIndexOf('/') + 1)
            .equalsIgnoreCase(String.valueOf(file.getFileName()))
        : file.equals(found) || file.toString().replace('\\', '/').endsWith("/" + written);
  }

  /** The first line at which the code under a {@code #line} name is not the file's, or 0. */
  int firstLineThatDiffers(String name, SourceFile file) {
    var builds = new HashMap<SourceFile, MarkedText>();
    return markedCode.getOrDefault(name, List.of()).stream()
        .filter(span -> !builds.computeIfAbsent(span.file(), MarkedText::new).cameFrom(span, file))
        .mapToInt(span -> Math.max(1, span.presumedLine()))
        .min()
        .orElse(0);
  }
}
