package cldb.frontend.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PlaceTest {
  private static final String TEXT = "int first; // café\n  int second;\n";
  private static final SourceFile FILE = new SourceFile("k.cl", Path.of("/k.cl"), TEXT);

  private static Span find(String built, String word, LineMarker marker) {
    int at = built.indexOf(word);
    SourceFile source = SourceFile.of("program#1", built).madeFrom(FILE);
    return new Span(source, at, at + word.length(), marker, null);
  }

  private static String placeOf(String built, String word) {
    return find(built, word, null).toString();
  }

  @Test
  void theFilesOwnTextHasTheFilesPlaces() {
    assertEquals("k.cl:2:7", placeOf(TEXT, "second"));
    assertEquals("k.cl:2:7", placeOf("#define A\n\n" + TEXT + "int last;", "second"));
    assertEquals("k.cl:2:7", placeOf("\r\nint first; // cafÿ\r\nint second;", "second"));
    assertEquals("k.cl:1:5", placeOf("int before; " + TEXT, "first"));
  }

  @Test
  void whatTheHostAddsHasTheProgramsPlaces() {
    assertEquals("program#1:1:5", placeOf("int before; " + TEXT, "before"));
    assertEquals("program#1:3:5", placeOf(TEXT + "int last;", "last"));
    assertEquals("program#1:1:5", placeOf("int second;", "second"));
  }

  @Test
  void onlyALineDirectiveWithANameOverridesTheFile() {
    String built = "#line 1\n" + TEXT;
    assertEquals("k.cl:2:7", find(built, "second", new LineMarker("program#1", -1)).toString());
    assertEquals("g.py:13:7", find(built, "second", new LineMarker("g.py", 10)).toString());
  }
}
