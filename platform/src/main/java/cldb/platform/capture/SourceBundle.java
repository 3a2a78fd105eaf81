package cldb.platform.capture;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.ByteText;
import cldb.platform.files.Draft;
import cldb.platform.launchfile.LaunchWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies a program's sources into a folder so that they build there alone.
 *
 * <p>Each header keeps its whole path, under {@code include/}, so every relative {@code #include}
 * finds what it found before. Absolute paths, in options and in directives, get the same prefix.
 */
final class SourceBundle {
  private static final String MIRROR = "include";
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^([ \\t]*#[ \\t]*include[ \\t]*[\"<])([^\">\\n]+)");
  private static final Pattern ABSOLUTE_VALUE =
      Pattern.compile("((?:=|-include )[\\\\\"'<]*)(/[^\\s\\\\\"'>]+)");

  private final Draft folder;
  private final Set<String> sourceNames = new HashSet<>();

  SourceBundle(Draft folder) {
    this.folder = folder;
  }

  List<LaunchWriter.Source> write(List<CompileRequest> requests) throws IOException {
    var sources = new ArrayList<LaunchWriter.Source>();
    for (CompileRequest request : requests) {
      try {
        String name = nameOf(request);
        writeText(name, request.source().text());
        sources.add(new LaunchWriter.Source(name, writeHeaders(request, name)));
      } catch (InvalidPathException e) {
        throw new IOException("'" + e.getInput() + "' cannot be a file's name", e);
      }
    }
    return sources;
  }

  private String nameOf(CompileRequest request) {
    String stem =
        request
            .source()
            .path()
            .map(path -> String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", ""))
            .orElse("program");
    String name = stem + ".cl";
    for (int n = 2; !sourceNames.add(name); n++) {
      name = stem + "-" + n + ".cl";
    }
    return name;
  }

  /** Returns the options that build the source from the copies. */
  private String writeHeaders(CompileRequest request, String sourceName) throws IOException {
    var words = new ArrayList<String>();
    // Headers that the host passed as programs may climb out of their folder; the copies may not.
    String given = sourceName + ".headers";
    for (var header : request.headers().entrySet()) {
      writeText(given + "/" + inside(Path.of("/").resolve(header.getKey())), header.getValue());
    }
    if (!request.headers().isEmpty()) {
      words.add("-I " + quoted(given));
    }
    Map<String, String> stored = Objects.requireNonNullElse(request.storedFiles(), Map.of());
    for (var header : stored.entrySet()) {
      writeText(mirrored(Path.of(header.getKey())), header.getValue());
    }
    BuildOptions options = BuildOptions.parse(request.options());
    Path base = request.workingDirectory();
    if (!stored.isEmpty()) {
      var searched = new ArrayList<Path>();
      request.source().path().map(Path::getParent).ifPresent(searched::add);
      options.includeDirectories().forEach(name -> searched.add(resolve(base, name)));
      searched.add(base);
      options.sourcePath().map(name -> resolve(base, name).getParent()).ifPresent(searched::add);
      for (String directory : searched.stream().map(SourceBundle::mirrored).distinct().toList()) {
        // "../a.h" leads through this folder, and version control drops an empty one.
        writeText(directory + "/.keep", "");
        words.add("-I " + quoted(directory));
      }
    }
    words.add(relocate(options.withoutIncludeDirectories(), stored.keySet()));
    return String.join(" ", words).strip();
  }

  /** Redirects the paths in {@code -include} and in macros that lead to a header. */
  private static String relocate(String options, Set<String> headers) {
    return ABSOLUTE_VALUE
        .matcher(options.strip())
        .replaceAll(
            path ->
                headers.stream().anyMatch(header -> header.startsWith(path.group(2)))
                    ? "$1" + MIRROR + "$2"
                    : "$0");
  }

  private static Path resolve(Path base, String written) {
    return base.resolve(HostPaths.driveAsFolder(written).replace('\\', '/'));
  }

  private void writeText(String name, String text) throws IOException {
    String redirected =
        INCLUDE
            .matcher(text)
            .replaceAll(line -> "$1" + Matcher.quoteReplacement(redirect(line.group(2))));
    folder.write(name, out -> out.write(ByteText.encode(redirected)));
  }

  /** Only folders with a header in them are copied, so a path may not pass through others. */
  private static String redirect(String header) {
    if (header.startsWith("/") || new File(header).isAbsolute()) {
      return mirrored(Path.of(header));
    }
    return header.contains("/../")
        ? Path.of(header).normalize().toString().replace('\\', '/')
        : header;
  }

  private static String mirrored(Path path) {
    return (MIRROR + "/" + inside(path)).replaceFirst("/$", "");
  }

  /** Returns a path without its root, which cannot lead out of the folder that it is put in. */
  private static String inside(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    return absolute.getRoot().relativize(absolute).toString().replace('\\', '/');
  }

  private static String quoted(String path) {
    return path.matches("[\\w./+-]*") ? path : '"' + path + '"';
  }
}
