package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NavigationTest extends EditorSession {
  private List<String> definition(String marked) {
    type("a.cl", marked);
    return await(requests.definition(new DefinitionParams(document, cursor))).getLeft().stream()
        .map(this::place)
        .toList();
  }

  private Map<String, String> renamed(String marked, String name) {
    type("a.cl", marked);
    return applied(await(requests.rename(new RenameParams(document, cursor, name))));
  }

  @Test
  void definitionsFollowScopesAndOverloads() {
    assertThat(definition("int f();\nint g() { return §f(); }\nint f() { return 1; }"))
        .containsExactly("a.cl:3:5");
    assertThat(definition("void f(int a) {\n{ int a; }\n§a++; }")).containsExactly("a.cl:1:12");
    assertThat(definition("void f() {\ngoto §end;\nend:; }")).containsExactly("a.cl:3:1");
    assertThat(definition("#define A 1\n#undef A\n#define A 2\n#if §A\n#endif"))
        .containsExactly("a.cl:3:9");
    assertThat(
            definition(
                """
                __attribute__((overloadable)) void f(int a) {}
                __attribute__((overloadable)) void f(float a) {}
                void g() { §f(1); }\
                """))
        .containsExactly("a.cl:1:36");
    assertThat(definition("void f() { §sin(1.f); }")).isEmpty();
  }

  @Test
  void badRequestsAreAnswered() {
    assertThatThrownBy(() -> await(requests.hover(new HoverParams())))
        .hasMessage("\"textDocument\" is missing");
    var absent = new TextDocumentIdentifier(folder.toUri() + "100%.cl");
    assertThat(await(requests.hover(new HoverParams(absent, cursor)))).isNull();
  }

  @Test
  void includeLeadsToItsHeader() {
    save("h.h", "");
    assertThat(definition("#include \"§h.h\"")).containsExactly("h.h:1:1");
  }

  @Test
  void referencesReachFilesThatAreNotOpen() {
    save("h.h", "int twice(int x);");
    save(
        "b.cl",
        "#include \"h.h\"\nint b() { int twice = 1; return twice; }\nint twice(int x) { return 2 * x; }");
    save("c.cl", "int twice(int x) { return twice(x); }");
    type("a.cl", "#include \"h.h\"\nint a() { return §twice(1); } // twice");

    assertThat(
            await(
                    requests.references(
                        new ReferenceParams(document, cursor, new ReferenceContext(true))))
                .stream()
                .map(this::place))
        .containsExactly("a.cl:2:18", "b.cl:3:5", "h.h:1:5");
    assertThat(
            await(
                requests.references(
                    new ReferenceParams(document, cursor, new ReferenceContext(false)))))
        .hasSize(1);
    assertThat(await(requests.documentHighlight(new DocumentHighlightParams(document, cursor))))
        .hasSize(1);
  }

  /** Each {@code @} is a place that must be renamed, and no other may be. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "#define ADD(old) (old + 1)\n#define GET (@)\nint f(int §@) { { int old; old++; } return ADD(@) + GET; }",
        "void f(int §@) {\n#if 0\n@++;\n#endif\n oops(@ +; }\nvoid g(int old) { oops(old); }",
        "typedef struct { int §@; } A; typedef struct { int old; } B;\nint f(A a, B *b, int old) { A c = { .@ = old }; return a.@ + b->old; }",
        "#ifndef @\n#define §@ 1\n#else\n#undef @\n#endif\n#define UNUSED @\nconstant char s[@] = \"old\";",
        "typedef struct old { struct old *next; } §@; @ f(@ *p) { return (@){0}; }",
        "enum { §@ }; int f() {\n  if (1) {\n    return @;\n}\nint g(int old) { return old; }"
      })
  void renameChangesOneThingEverywhere(String text) {
    assertThat(renamed(text.replace("@", "old"), "fresh"))
        .containsExactly(entry("a.cl", text.replace("§", "").replace("@", "fresh")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void f(int §a) {}|global|cannot be a name
          void f(int §a) {}|2x|cannot be a name
          void f(int §a) {}|float4|OpenCL C's own
          void f(int §a) { { int b = a; } }|b|already in use at a.cl:1:23
          int §g(); void f(int b) { g(); }|b|already in use
          void f() { §sin(1.f); }|b|not declared in the program
          #define P(x) x##b\\nvoid f(int §ab) { P(a); }|c|made by a macro
          #define A a\\nvoid f(int §a) { A; } void g(int a) { A; }|c|for something else
          """)
  void renameRefusesWhatWouldChangeTheProgram(String text, String name, String reason) {
    assertThatThrownBy(() -> renamed(text.replace("\\n", "\n"), name)).hasMessageContaining(reason);
  }

  @Test
  void renameLooksAtEachSourceThatSharesAHeaderWhichItChanges() {
    save("h.h", "#define NEXT (at + 1)\n#define DECLARE int own = 0;");
    save(
        "b.cl",
        "#include \"h.h\"\nint b(int at) { return NEXT; }\nint c(int n) { DECLARE return own; }");
    assertThatThrownBy(() -> renamed("#include \"h.h\"\nint a(int §at) { return NEXT; }", "fresh"))
        .hasMessageContaining("h.h:1:15 is also used for something else");
    assertThat(renamed("#include \"h.h\"\nint a() { DECLARE return §own; }", "fresh"))
        .hasSize(3)
        .allSatisfy((_, text) -> assertThat(text).contains("fresh").doesNotContain("own"));
    assertThatThrownBy(() -> renamed("#include \"h.h\"\nint a() { DECLARE return §own; }", "n"))
        .hasMessageMatching(".* already in use at .*b.cl:.*");
    save("h.h", "int twice(int x);");
    save("b.cl", "#include \"h.h\"\nint b(void) { int fresh = 1; return twice(2); }");
    assertThatThrownBy(() -> renamed("#include \"h.h\"\nint a() { return §twice(1); }", "fresh"))
        .hasMessageMatching(".* already in use at .*b.cl:.*");
  }

  @Test
  void outlineSurvivesAnOpenBrace() {
    type(
        "a.cl",
        """
        #define N 4
        typedef struct Ray { float3 origin; } Ray;
        enum Side { LEFT, RIGHT };
        float broken(int a) {
          if (a) {
        }
        constant int limit = 3;
        kernel void trace() {}\
        """);

    assertThat(await(requests.documentSymbol(new DocumentSymbolParams(document))))
        .map(Either::getRight)
        .map(
            it ->
                it.getName()
                    + (it.getChildren() == null
                        ? ""
                        : it.getChildren().stream().map(DocumentSymbol::getName).toList()))
        .containsExactly("N", "Ray[origin]", "Side[LEFT, RIGHT]", "broken", "limit", "trace");
  }
}
