package cldb.frontend.preprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and reads the files that one source includes, and remembers them. */
public final class Headers {
  private static final String UNKNOWN = "\uFFFD";

  private final Path workingDirectory;
  private final Map<String, String> embedded;
  private final @Nullable Map<String, String> stored;
  private Map<Path, String> unsaved = Map.of();
  private final List<String> searchPath;
  private final String sourceFolder;
  private final Map<String, SourceFile> embeddedRead = new LinkedHashMap<>();
  private final Map<String, SourceFile> filesRead = new LinkedHashMap<>();

  /** With any {@code ..} left in, which only the file system can follow past a symbolic link. */
  private final Map<SourceFile, String> foldersAsFound = new HashMap<>();

  /**
   * Looks first among the {@code embedded} headers, by name. Files come from {@code stored}, by
   * absolute path, and without it from the file system.
   */
  public Headers(
      SourceFile source,
      BuildOptions options,
      Path workingDirectory,
      Map<String, String> embedded,
      @Nullable Map<String, String> stored) {
    this.workingDirectory = workingDirectory.toAbsolutePath();
    this.embedded = embedded;
    this.stored = stored;
    this.searchPath = new ArrayList<>(options.includeDirectories());
    this.sourceFolder = folderOf(source);
    searchPath.add("");
    options.sourcePath().ifPresent(path -> searchPath.add(folderOf(path)));
  }

  /** Lets an editor's texts stand in for the files at these absolute paths. */
  public void prefer(Map<Path, String> texts) {
    unsaved = texts;
  }

  /** Every header that was read. */
  public List<SourceFile> files() {
    return Stream.concat(embeddedRead.values().stream(), filesRead.values().stream()).toList();
  }

  /** What must be given as {@code stored} to find the same files again. */
  public Map<String, String> snapshot() {
    Map<String, String> texts = new LinkedHashMap<>();
    filesRead.forEach((path, file) -> texts.put(path, file.text()));
    return Collections.unmodifiableMap(texts);
  }

  /** Finds a header. {@code includer} is null for one in angle brackets. */
  @Nullable SourceFile find(String name, @Nullable SourceFile includer) throws IOException {
    SourceFile header = includer == null ? null : embedded(join(folderOf(includer.name()), name));
    header = header == null ? embedded(name) : header;
    List<String> folders = new ArrayList<>(searchPath);
    if (includer != null) {
      folders.addFirst(foldersAsFound.getOrDefault(includer, folderOf(includer)));
    }
    folders.add(sourceFolder);
    for (int i = 0; header == null && i < folders.size(); i++) {
      header = read(join(folders.get(i), name), false);
    }
    for (int i = 0; header == null && i < folders.size(); i++) {
      header = read(join(folders.get(i), name), true);
    }
    return header;
  }

  private @Nullable SourceFile embedded(String name) {
    String text = embedded.get(name);
    return text == null ? null : embeddedRead.computeIfAbsent(name, _ -> SourceFile.of(name, text));
  }

  private @Nullable SourceFile read(String written, boolean anyCase) throws IOException {
    Path path;
    try {
      path = workingDirectory.resolve(stored == null ? written : asStored(written));
    } catch (InvalidPathException e) {
      return null;
    }
    Path found = locate(path, anyCase);
    if (found == null) {
      return null;
    }
    String key = found.normalize().toString();
    if (!filesRead.containsKey(key)) {
      SourceFile read =
          stored == null
              ? SourceFile.read(found)
              : new SourceFile(key, found.normalize(), Objects.requireNonNull(stored.get(key)));
      Path home = read.path().orElseThrow();
      SourceFile header =
          new SourceFile(shown(home), home, unsaved.getOrDefault(home, read.text()));
      filesRead.put(key, header);
      foldersAsFound.put(header, folderOf(found.toString()));
    }
    return filesRead.get(key);
  }

  /** Bytes in the code page of the system that stored a path may stand for any letters. */
  private static String asStored(String written) {
    String path = HostPaths.driveAsFolder(written);
    return UTF_8.newEncoder().canEncode(path) ? path : blurred(path);
  }

  private static String blurred(String path) {
    return path.replaceAll("\\P{ASCII}+", UNKNOWN);
  }

  private @Nullable Path locate(Path path, boolean anyCase) {
    if (stored == null) {
      Path found = anyCase ? HostPaths.find(path.toString(), workingDirectory).orElse(path) : path;
      return Files.isRegularFile(found) ? found : null;
    }
    String key = path.normalize().toString();
    if (!anyCase) {
      return stored.containsKey(key) ? path : null;
    }
    return stored.keySet().stream()
        .filter(
            known ->
                key.equalsIgnoreCase(known)
                    || (key.contains(UNKNOWN) && blurred(key).equalsIgnoreCase(blurred(known))))
        .findFirst()
        .map(Path::of)
        .orElse(null);
  }

  private String shown(Path file) {
    Path base = workingDirectory.normalize();
    return (file.startsWith(base) ? base.relativize(file) : file).toString();
  }

  private static String folderOf(SourceFile file) {
    return folderOf(file.path().map(Path::toString).orElse(""));
  }

  private static String folderOf(String path) {
    return path.substring(0, path.replace('\\', '/').lastIndexOf('/') + 1);
  }

  private static String join(String folder, String name) {
    boolean standsAlone = folder.isEmpty() || name.startsWith("/");
    return (standsAlone ? name : folder + (folder.endsWith("/") ? "" : "/") + name)
        .replace('\\', '/');
  }
}
