package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.FormattedText;
import cldb.platform.sources.strings.BareCode;
import cldb.platform.sources.strings.Passage;
import cldb.platform.sources.strings.StringEdit;
import java.util.List;

/**
 * A built text is found in any host's source or not, follows any edit of it or refuses, and keeps
 * its characters when it is formatted. An input is the three texts, with {@code ~} between them.
 */
final class StringsTarget implements FuzzTarget {
  private static final String BUILT = "kernel void k() { int a = 7; a %= 2; }";

  @Override
  public List<byte[]> seeds() {
    return Examples.bytes(
        List.of(
                "s = \"kernel void k() {\\n\" \"int a = \" + n + R\"x(; a %= 2; })x\";",
                "#define N 7\nTEXT(kernel void k() { int a = N; /* c */ a %= 2; })",
                "s = f'''kernel void k() {{ {t} a = {n['a']}; a %= 2; }}'''",
                "s = ['kernel void %s() {', '%(t)s a = 7;', 'a %%= 2;', '}']",
                "r#\"kernel void k() {{ {} }}\"#, \"int a = 7; a %= 2;\"",
                "s = '''kernel void k() {\n% for a in b:\nint a = 7;\n% endfor\na %= 2; }'''",
                "ElementwiseKernel(c, 'a %= 2;')",
                "kernel void k() { ${t} a = @N@; a %= 2; }")
            .stream()
            .map(host -> BUILT + "~" + host + "~" + host.replace("2;", "3;"))
            .toList());
  }

  @Override
  public List<String> words() {
    return List.of("\"\"\"", "\\x41", "\\\n", "`", ".join(", ".replace(", "%n", "else", "\n#if ");
  }

  @Override
  public boolean accepts(byte[] input) {
    String[] texts = (new String(input, UTF_8) + "~~").split("~", -1);
    SourceFile built = SourceFile.of("", texts[0]);
    var layout = new FormattedText(built);
    boolean isFound = false;
    for (int at = 0; at < built.text().length(); at++) {
      String shown = layout.show(new Span(built, at, at + 1)).text();
      if (built.text().charAt(at) > ' ') {
        assertEquals(built.text().substring(at, at + 1), shown);
      }
    }
    for (String name : List.of("host.cpp", "host.py", "host.rs", "host.js", "kernel.cl")) {
      for (Passage passage : Passage.find(name, texts[1], new BareCode(texts[0]))) {
        isFound = true;
        for (int at = 0; at <= texts[0].length(); at++) {
          assertTrue(passage.fileOffset(at).orElse(0) <= texts[1].length());
        }
      }
      try {
        assertEquals(texts[0], StringEdit.apply(name, texts[1], texts[1], texts[0]));
        StringEdit.apply(name, texts[1], texts[2], texts[0]);
      } catch (StringEdit.Refusal _) {
        // The user is told to restart the host.
      }
    }
    return isFound;
  }
}
