package cldb.platform.sources;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.LineMarker;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceNamesTest {
  private static final String TEXT = "int first; // café\n  int second;\n";

  private final SourceNames names = new SourceNames();
  @TempDir private Path folder;

  @BeforeEach
  void writeFile() throws IOException {
    Files.writeString(folder.resolve("k.cl"), TEXT);
  }

  private SourceFile build(String text, String options) {
    return names.locate(new CompileRequest(SourceFile.of("", text), options, folder)).source();
  }

  private static Span find(SourceFile built, String word, LineMarker marker) {
    int at = built.text().indexOf(word);
    return new Span(built, at, at + word.length(), marker, null);
  }

  private String shown(Span span) {
    return span.toString().replace(folder + File.separator, "");
  }

  private String placeOf(String text, String word) {
    return shown(find(build(text, ""), word, null));
  }

  @Test
  void aFileInTheWorkingDirectoryHasItsOwnPlaces() {
    assertEquals("k.cl:2:7", placeOf(TEXT, "second"));
    assertEquals("k.cl:2:7", placeOf("#define A\n\n" + TEXT + "int last;", "second"));
    assertEquals("k.cl:2:7", placeOf("\r\nint first; // cafÿ\r\nint second;", "second"));
    assertEquals("k.cl:1:5", placeOf("int before; " + TEXT, "first"));
  }

  @Test
  void soHasAStringInTheFileThatTheOptionsName() throws IOException {
    Files.writeString(folder.resolve("host.py"), "import os\ntext = '''\nint third;\n'''\n");
    assertEquals("host.py:3:5", shown(find(build("\nint third;\n", "-s host.py"), "third", null)));
  }

  @Test
  void otherTextKeepsOneName() {
    assertEquals("program-1.cl:1:5", placeOf("int before; " + TEXT, "before"));
    assertEquals("program-2.cl:3:5", placeOf(TEXT + "int last;", "last"));
    assertEquals("program-1.cl:1:5", placeOf("int before; " + TEXT, "before"));
  }

  @Test
  void noFileIsReadUntilAPlaceIsNeeded() throws IOException {
    SourceFile built = build("int late;", "");
    Files.writeString(folder.resolve("late.cl"), "int late;");
    assertEquals("late.cl:1:5", shown(find(built, "late", null)));
  }

  @Test
  void onlyALineDirectiveWithANameOverridesTheFile() throws IOException {
    Path generator = Files.writeString(folder.resolve("g.py"), "");
    SourceFile built = build("#line 1\n" + TEXT, "");
    assertEquals("k.cl:2:7", shown(find(built, "second", new LineMarker(built.name(), -1))));
    Span marked = find(built, "second", new LineMarker("g.py", 10));
    assertEquals("g.py:13:7", shown(marked));
    assertEquals(generator, marked.place().path());
  }
}
