package cldb.lsp.project;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The sources, headers and launch files in the workspace, and beside each open file. */
final class WorkspaceFiles {
  /** A workspace may be a whole home folder. The shallowest entries are looked at first. */
  private static final int MAX_ENTRIES = 100_000;

  private static final List<String> SOURCES = List.of(".cl", ".ocl", ".opencl");
  private static final List<String> HEADERS = List.of(".h", ".clh", ".hpp", ".inc", ".inl");

  private final SortedSet<Path> sources = new TreeSet<>();
  private final SortedSet<Path> launchFiles = new TreeSet<>();
  private final Map<String, Set<Path>> includable = new HashMap<>();
  private final Set<Path> listed = new HashSet<>();
  private int entries;

  WorkspaceFiles(List<Path> roots) {
    Deque<Path> folders = new ArrayDeque<>(roots);
    while (!folders.isEmpty() && entries < MAX_ENTRIES) {
      folders.addAll(list(folders.remove()));
    }
  }

  static boolean isSource(Path file) {
    return SOURCES.stream().anyMatch(file.toString()::endsWith);
  }

  static boolean isHeader(Path file) {
    return HEADERS.stream().anyMatch(file.toString()::endsWith);
  }

  /** Adds an open file, which may not be saved yet or lie outside the workspace. */
  void addWithNeighbours(Path file) {
    add(file);
    list(file.resolveSibling(""));
  }

  SortedSet<Path> sources() {
    return sources;
  }

  /** Those that are named as launch files, captures or an editor's configurations are. */
  SortedSet<Path> launchFiles() {
    return launchFiles;
  }

  /** The sources and headers with this last part of a path. */
  Set<Path> named(String name) {
    return includable.getOrDefault(name, Set.of());
  }

  /** Gives the folders inside. A link to one is not followed, since links can form a ring. */
  private List<Path> list(Path folder) {
    List<Path> inner = new ArrayList<>();
    if (!listed.add(folder)) {
      return inner;
    }
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        entries++;
        String name = String.valueOf(entry.getFileName());
        if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          add(entry);
        } else if (name.equals(".vscode")
            || !(name.startsWith(".") || name.equals("node_modules"))) {
          inner.add(entry);
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // What cannot be listed holds nothing that could be read.
    }
    return inner;
  }

  private void add(Path file) {
    String name = String.valueOf(file.getFileName());
    boolean isSource = isSource(file);
    if (isSource) {
      sources.add(file);
    }
    if (isSource || isHeader(file)) {
      includable.computeIfAbsent(name, _ -> new TreeSet<>()).add(file);
    } else if (name.endsWith(Documents.LAUNCH_FILE_SUFFIX) || name.equals("launch.json")) {
      launchFiles.add(file);
    }
  }
}
