package cldb.frontend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.frontend.check.Editing;
import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AnalysisTest {
  private static final Path FILE = Path.of("a.cl").toAbsolutePath();

  private final Compiler compiler = SmallLibrary.COMPILER;

  private static CompileRequest request(String text) {
    return new CompileRequest(new SourceFile("a.cl", FILE, text), "", Path.of(""));
  }

  private Analysis analyze(String text) {
    return compiler.analyze(request(text), new Editing(Map.of(), () -> false));
  }

  private static List<String> declared(Analysis analysis) {
    return analysis.index().mentions().stream()
        .filter(Mention::declares)
        .map(mention -> mention.meaning().name())
        .toList();
  }

  @Test
  void namesInMacrosAreFoundWhereTheyWereTyped() {
    Analysis analysis =
        analyze(
            """
            #define ADD(x) (x + sum + s##um)
            int f(int sum) {
              return ADD(sum);
            }
            """);

    assertThat(analysis.index().mentions())
        .filteredOn(mention -> mention.meaning().name().equals("sum"))
        .extracting(mention -> String.valueOf(mention.spelling()))
        .containsExactly("a.cl:2:11", "a.cl:3:14", "a.cl:1:21", "null");
  }

  @Test
  void anOpenBraceCostsNoLaterFunction() {
    Analysis analysis =
        analyze(
            """
            void f(int a) {
              do {
                int b;
            }
            typedef int T;
            T g(T c) {
              if (c) {
                return d;
            """);

    assertThat(declared(analysis)).containsExactly("f", "a", "b", "T", "g", "c");
    assertThat(analysis.diagnostics())
        .extracting(Diagnostic::headline)
        .contains(
            "a.cl:2:6: error: this '{' is never closed [syntax]",
            "a.cl:8:12: error: undeclared identifier 'd' [undeclared]");
  }

  @Test
  void missingHeaderIsTheLastErrorButNotTheLastName() {
    Analysis analysis = analyze("#include \"absent.h\"\nint f(int a) { return fromHeader; }");

    assertThat(analysis.diagnostics()).extracting(Diagnostic::kind).containsExactly("include");
    assertThat(declared(analysis)).containsExactly("f", "a");
  }

  @Test
  void excludedLinesLieBetweenTheirDirectives() {
    Analysis analysis =
        analyze("#if 0\na\n#if 1\n#endif\n#elif 1\n#else\r\nb\r\n#endif\n#if 0\n#endif");

    assertThat(analysis.index().excluded())
        .extracting(Span::text)
        .containsExactly("a\n#if 1\n#endif\n", "b\r\n");
  }

  @Test
  void onlyTheFunctionsThatHaveASoughtNameAreChecked() {
    String text = "#define M b\nvoid f() { a; } void g() { M; }";
    Editing editing = new Editing(Map.of(), () -> false).seeking(Set.of("b"));

    assertThat(compiler.analyze(request(text), editing).diagnostics())
        .singleElement()
        .matches(error -> error.message().contains("'b'"));
  }

  @Test
  void anAnalysisEndsWhenItIsNoLongerWanted() {
    var asked = new AtomicInteger();
    var editing = new Editing(Map.of(), () -> asked.incrementAndGet() == 2);

    assertThatThrownBy(() -> compiler.analyze(request("void f(); void g(); void h();"), editing))
        .isInstanceOf(CancellationException.class);
    assertThat(editing.index().mentions()).hasSize(1);
  }

  @Test
  void cursorSeesTheNamesOfItsBlocks() {
    String text = "void g() { int other; } void f(int a) { { int gone; } do { float4 v; 0;";

    List<String> names =
        compiler
            .lookAround(
                request(text),
                new Editing(Map.of(), () -> false),
                new Editing.Cursor(FILE, text.length() - 2),
                (around, _) -> {
                  assertThat(around.typeOf("v.xy").map(Object::toString)).contains("float2");
                  assertThat(around.typeOf("gone")).isEmpty();
                  return around.visible().stream().map(Meaning::name).toList();
                })
            .orElseThrow();

    assertThat(names).contains("g", "f", "a", "v", "FLT_MAX").doesNotContain("other", "gone");
  }
}
