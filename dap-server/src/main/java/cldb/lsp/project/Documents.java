package cldb.lsp.project;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.lsp.text.Positions;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;

/** The texts that the editor has open, which stand in for their files. */
public final class Documents {
  public static final String LAUNCH_FILE_SUFFIX = ".cldb.json";

  private static final List<String> HOST_LANGUAGES = List.of("c", "cpp");

  /** An open text; {@code language} is the editor's name for what it is. */
  public record Document(String uri, Path path, String language, int version, SourceFile text) {
    public boolean isLaunchFile() {
      return isJson(path);
    }

    /** False for a file that the editor takes for C, which only a kernel's include can change. */
    boolean isSurelyOpenCl() {
      return language.equals("opencl")
          || WorkspaceFiles.isSource(path)
          || !(WorkspaceFiles.isHeader(path) || HOST_LANGUAGES.contains(language));
    }
  }

  private final Map<Path, Document> open = new LinkedHashMap<>();

  /** Such a file is never taken for OpenCL C. */
  public static boolean isJson(Path file) {
    return file.toString().endsWith(".json");
  }

  /** A text that was never saved gets a path at which there is no file. */
  public static Path pathOf(String uri) {
    if (uri.startsWith("file:")) {
      // Editors differ in what they escape, and a '+' is never a space.
      String path =
          URLDecoder.decode(
              uri.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"),
              StandardCharsets.UTF_8);
      return new File(path.replaceFirst("^file:(//(localhost)?(?=/))?", ""))
          .toPath()
          .toAbsolutePath()
          .normalize();
    }
    return Path.of("/unsaved", uri.replaceAll("[^\\w.-]", "_")).toAbsolutePath();
  }

  /** The editor's own spelling, where it has given one. */
  public String uriOf(Path path) {
    return find(path).map(Document::uri).orElseGet(() -> path.toUri().toString());
  }

  /** Empty for a span in no file, such as one in the build options. */
  public Optional<Location> locationOf(Span span) {
    return span.file().path().map(path -> new Location(uriOf(path), Positions.range(span)));
  }

  public Optional<Document> find(Path path) {
    return Optional.ofNullable(open.get(path));
  }

  public List<Document> all() {
    return List.copyOf(open.values());
  }

  /** The editor's text, or else the file's. Empty if that cannot be read. */
  public Optional<SourceFile> read(Path path) {
    try {
      return open.containsKey(path) || !Files.isRegularFile(path)
          ? find(path).map(Document::text)
          : Optional.of(SourceFile.read(path));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  Map<Path, String> texts() {
    Map<Path, String> texts = new HashMap<>();
    open.forEach((path, document) -> texts.put(path, document.text.text()));
    return texts;
  }

  /** What changes when the text that {@link #read} gives does. */
  Object stampOf(Path path) {
    File file = path.toFile();
    Document document = open.get(path);
    return document != null ? document.text : List.of(file.lastModified(), file.length());
  }

  public void open(String uri, String language, int version, String text) {
    Path path = pathOf(uri);
    // An editor that sends a byte-order mark also counts it as a column.
    String counted =
        text.startsWith("" + SourceFile.BYTE_ORDER_MARK) ? " " + text.substring(1) : text;
    SourceFile file = new SourceFile(String.valueOf(path.getFileName()), path, counted);
    open.put(path, new Document(uri, path, language, version, file));
  }

  public void change(String uri, int version, TextDocumentContentChangeEvent change) {
    Document old = open.get(pathOf(uri));
    if (old == null) {
      return;
    }
    String text = change.getText();
    if (change.getRange() != null) {
      int start = Positions.offset(old.text, change.getRange().getStart());
      int end = Math.max(start, Positions.offset(old.text, change.getRange().getEnd()));
      text = old.text.text().substring(0, start) + text + old.text.text().substring(end);
    }
    open(old.uri, old.language, version, text);
  }

  public void close(String uri) {
    open.remove(pathOf(uri));
  }
}
