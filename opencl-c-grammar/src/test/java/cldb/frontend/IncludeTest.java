package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Limits;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludeTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private Compilation build(String text, String options) {
    return SmallLibrary.COMPILER.build(
        new CompileRequest(SourceFile.of("main.cl", text), options, folder));
  }

  @Test
  void quotesLookBesideTheIncluderAndBracketsInTheOptionsFolders() throws IOException {
    write("lib/a.h", "#include \"b.h\"\n#include <b.h>\n");
    write("lib/b.h", "#define BESIDE");
    write("my inc/b.h", "#ifdef BESIDE\n#define OK 1\n#endif");
    assertEquals(
        "",
        build("#define H(x) #x\n#include H(lib/a.h)\n_Static_assert(OK, \"\");", "-I \"my inc\"")
            .log());
  }

  @Test
  void looksBesideTheSourceOptionsFileAndForgivesWindowsNames() throws IOException {
    write("src/Sub/Defs.h", "typedef int T;");
    assertEquals("", build("#include \"sub\\defs.h\"\nT f(void);", "-s src\\main.cl").log());
  }

  @Test
  void onlyGuardedHeadersAreReadOnce() throws IOException {
    write("once.h", "#pragma once\nconstant int a = 1;");
    write("guard.h", "#ifndef G\n#define G\nconstant int b = 1;\n#endif");
    write("else.h", "#ifndef E\n#define E\n#else\n#define TWICE 1\n#endif");
    write("after.h", "#ifndef F\n#define F\n#endif\n+1\n");
    String twice = "#include \"once.h\"\n#include \"guard.h\"\n#include \"else.h\"\n".repeat(2);
    assertEquals(
        "",
        build(
                twice
                    + "_Static_assert(\n"
                    + "#include \"after.h\"\n".repeat(2)
                    + "== 1 + TWICE, \"\");",
                "")
            .log());
  }

  @Test
  void rebuildsWithNoFileSystem() throws IOException {
    Path header = write("inc/N.h", "#define N 3\nint f(void) { return N; }");
    Compilation first =
        build(
            "#include <n.h>\nkernel void k(void) { f(); }",
            "-Iinc -include inc/../inc/n.h -Df=g -w");
    assertTrue(first.log().contains("'g' is already defined"), first.log());
    Compilation good = build("#include <n.h>\nkernel void k(void) { f(); }", "-Iinc");
    assertEquals(Optional.of(header), good.files().getLast().path());
    Files.delete(header);
    Compilation again = SmallLibrary.COMPILER.link(good.inputs());
    assertEquals(2, again.unit().orElseThrow().functions().size());
    assertEquals(Optional.of(header), again.files().getLast().path());
  }

  @Test
  void embeddedHeadersComeBeforeFiles() throws IOException {
    write("lib/a.h", "#error the file");
    Map<String, String> headers =
        Map.of("lib/a.h", "#include \"b.h\"", "lib/b.h", "typedef int T;");
    CompileRequest request =
        new CompileRequest(
            SourceFile.of("main.cl", "#include <lib/a.h>\nT f(void);"), "", folder, headers, null);
    assertEquals("", SmallLibrary.COMPILER.build(request).log());
  }

  @Test
  void latin1CommentsAndLinksDoNoHarm() throws IOException {
    Path real =
        Files.write(
            write("real/a.h", ""),
            "// caf\u00e9\r\n/* \u00ff */ typedef int T;".getBytes(StandardCharsets.ISO_8859_1));
    Files.createSymbolicLink(folder.resolve("link"), real.getParent());
    assertEquals("", build("#include \"link/a.h\"\nT f(void);", "").log());
  }

  @Test
  void dotsAfterALinkLeadWhereTheFileSystemSays() throws IOException {
    write("data/kernels/a.h", "#include \"../common/b.h\"");
    write("data/common/b.h", "#include \"c.h\"");
    Path innermost = write("data/common/c.h", "typedef int T;");
    Files.createSymbolicLink(folder.resolve("my kernels"), folder.resolve("data/kernels"));
    Compilation built = build("#include \"my kernels/a.h\"\nT f(void);", "");
    assertEquals("", built.log());
    assertEquals(Optional.of(innermost.toRealPath()), built.files().getLast().path());
    assertEquals("", SmallLibrary.COMPILER.link(built.inputs()).log());
  }

  @Test
  void pragmaOnceKnowsAHeaderUnderAnotherName() throws IOException {
    Path real = write("real/a.h", "#pragma once\nconstant int a = 1;");
    Files.createSymbolicLink(folder.resolve("b.h"), real);
    assertEquals("", build("#include \"real/a.h\"\n#include \"b.h\"", "").log());
  }

  @Test
  void codeThatIsNotUtf8IsToldOnce() throws IOException {
    Files.writeString(
        folder.resolve("wide.h"), "typedef int T;\nT f(void);", StandardCharsets.UTF_16);
    assertEquals(
        List.of(
            "wide.h:1:1: error: the bytes here are not UTF-8; save the file in that encoding"
                + " [encoding]"),
        build("#include \"wide.h\"", "").diagnostics().stream().map(Diagnostic::headline).toList());
    Files.writeString(
        folder.resolve("old.h"),
        "constant char unit[] = \"\u00b5s\";",
        StandardCharsets.ISO_8859_1);
    assertEquals(
        "", build("#include \"old.h\"\ntypedef char fits[sizeof(unit) == 3 ? 1 : -1];", "").log());
  }

  @Test
  void namesMayHaveCombiningAccents() {
    assertEquals("", build("constant int cafe\u0301 = 1, twice = 2 * cafe\u0301;", "").log());
  }

  @Test
  void errorsNameTheHeaderAndFollowLineDirectives() throws IOException {
    write("a.h", "\nint f(void) {\n\treturn missing;\n}\n#line 70 \"gen.cl\"\nfoo x;");
    assertEquals(
        """
        a.h:3:9: error: undeclared identifier 'missing' [undeclared]
        \treturn missing;
        \t       ^~~~~~~
        gen.cl:70:1: error: unknown type name 'foo' [undeclared]
        foo x;
        ^~~
        """,
        build("#include \"a.h\"", "").log());
  }

  @Test
  void aHeaderOverTheLimitIsRefused() throws IOException {
    try (var huge = new RandomAccessFile(folder.resolve("huge.h").toFile(), "rw")) {
      huge.setLength(Limits.SOURCE_BYTES + 1L);
    }
    assertTrue(
        build("#include \"huge.h\"", "")
            .log()
            .contains("larger than the limit of " + Limits.SOURCE_BYTES));
  }

  @Test
  void foldersAreNotHeaders() throws IOException {
    write("dir/a.h", "");
    assertTrue(
        build("#include \"dir\"", "")
            .log()
            .startsWith("main.cl:1:10: error: cannot find the header \"dir\""));
  }
}
