package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypingTest extends EditorSession {
  private static final String START =
      """
      #define SCALE(v, by) ((v) * (by))
      // A ray, <b>bold</b>.
      typedef struct { char tag; float3 origin; union { int id; short low; }; } Ray;
      Ray make(float3 origin, int id);
      kernel void trace(global const Ray *rays, float8 wide) {
        Ray ray;
      """;

  private String hover(String body) {
    type("a.cl", START + body);
    return await(requests.hover(new HoverParams(document, cursor)))
        .getContents()
        .getRight()
        .getValue();
  }

  private String activeParameter(String body) {
    type("a.cl", START + body);
    SignatureHelp help = await(requests.signatureHelp(new SignatureHelpParams(document, cursor)));
    SignatureInformation active = help.getSignatures().get(help.getActiveSignature());
    var range = active.getParameters().get(help.getActiveParameter()).getLabel().getRight();
    return active.getLabel().substring(range.getFirst(), range.getSecond());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ray.§\n}",
        "rays->§",
        "if (wide.x) (rays + 1)[0]. /* . */ §\n  ray.id = 1; }",
        "for (int i = 0; i < 4; i++) undeclared(rays[i].§",
        "for (Ray r = ray; r.§",
        "do { Ray inner; float x = SCALE(inner.§",
        "make((float3)(1), ray.id).§; }",
        "if (1) {\n}\nvoid next(Ray other) {\n  other.§\n}",
        "#if 0\n ray.§\n#endif\n}"
      })
  void membersAreOfferedInUnfinishedCode(String body) {
    assertThat(offered("a.cl", START + body)).containsExactly("tag", "origin", "id", "low");
  }

  @Test
  void dotAfterPointerBecomesArrow() {
    type("a.cl", START + "rays.§");
    assertThat(completions().getFirst().getAdditionalTextEdits())
        .extracting(TextEdit::getNewText)
        .containsExactly("->");
  }

  @Test
  void swizzlesFitTheVector() {
    assertThat(offered("a.cl", START + "ray.origin.§"))
        .contains("x", "z", "xy", "s2", "lo")
        .doesNotContain("w", "s3");
    assertThat(offered("a.cl", START + "wide.s7§")).contains("s70", "s77").doesNotContain("s78");
  }

  @Test
  void namesAreThoseInScope() {
    assertThat(offered("a.cl", START + "{ int gone; } int here = 1; int x = §; int later; }"))
        .contains(
            "here", "rays", "make", "Ray", "SCALE", "FLT_MAX", "get_global_id", "as_int4", "return")
        .doesNotContain("gone", "later", "origin");
    assertThat(offered("a.cl", START + "getgl§")).contains("get_global_id").doesNotContain("ray");
    assertThat(offered("a.cl", START + "#ifdef S§")).contains("SCALE").doesNotContain("sin");
    assertThat(offered("a.cl", "kernel void k(Unknown weights) { wei§")).contains("weights");
  }

  @ParameterizedTest
  @ValueSource(strings = {"// ray.§", "/* \n ra§ */", "printf(\"ray.§", "float f = 1.§"})
  void nothingIsOfferedInCommentsOrLiterals(String body) {
    assertThat(offered("a.cl", START + body)).isEmpty();
  }

  @Test
  void headerIsCompletedAsItsIncluderSeesIt() {
    save("a.cl", "typedef struct { int mass; } Body;\n#include \"h.h\"\nvoid after() {}");
    save("h.h", "");
    assertThat(offered("h.h", "int f(Body b) { return b.§")).containsExactly("mass");
  }

  @Test
  void builtinsAreDescribedOnRequest() {
    type("a.cl", START + "smoothst§");
    assertThat(await(requests.resolveCompletionItem(completions().getFirst())).getDetail())
        .contains("edge0");
  }

  @Test
  void signaturesMarkTheArgument() {
    assertThat(activeParameter("make((float3)(1, 2, 3), §")).isEqualTo("int id");
    assertThat(activeParameter("make(SCALE(1, (2 + §")).isEqualTo("by");
    assertThat(activeParameter("clamp(sin(1), \",\", §)")).isEqualTo("gentype high");
    assertThat(activeParameter("printf(\"\", 1, 2, §")).isEqualTo("...");
    assertThat(activeParameter("work_group_barrier(0, §")).isEqualTo("memory_scope scope");
  }

  @Test
  void structsShowTheirLayout() {
    assertThat(hover("Ra§y other; }"))
        .isEqualTo(
            """
            ```opencl
            typedef struct {
              char tag;      // offset 0, size 1
                             // 15 bytes of padding
              float3 origin; // offset 16, size 16
              union {        // offset 32, size 4
                int id;      // offset 32, size 4
                short low;   // offset 32, size 2
              };
                             // 12 bytes of padding
            } Ray
            ```

            size 48 bytes, alignment 16, padding 27 bytes

            A ray, \\<b\\>bold\\</b\\>.\
            """);
  }

  @Test
  void hoversWorkInStatementsWithErrors() {
    assertThat(hover("oops(ra§ys")).contains("__global const Ray *rays");
    assertThat(hover("oops(ray.ori§gin")).contains("float3 origin", "offset 16");
    assertThat(hover("oops(ray.origin.z§x")).contains("float2 zx", "Components 2, 0 of float3");
    assertThat(hover("oops(get_local_§id(")).contains("size_t get_local_id(uint dimension)");
    assertThat(hover("oops(SCA§LE(1, 2)")).contains("#define SCALE(v, by) ((v) * (by))");
    assertThat(hover("oops(M_PI§_F")).contains("3.14159");
    assertThat(hover("ma§x(wide, 1.f); }")).contains("Here: `float8 max(float8, float)`");
    assertThat(hover("int *grid[2][3]; gri§d; }")).contains("int *grid[2][3]", "size 48 bytes");
  }
}
