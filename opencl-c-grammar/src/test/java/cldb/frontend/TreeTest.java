package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.KernelAttributes;
import cldb.frontend.tree.Stmt;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ScalarType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreeTest {
  private static List<Stmt> statements(String source) {
    return SmallLibrary.unit(source).functions().getLast().body().block().statements();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int v[2][2] = {1, 2, {3}} | 0=1 4=2 8=3
          int v[] = {[2] = 5, 6, [0] = 7} | 8=5 12=6 0=7
          short v[] = {[1 ... 2] = 9, 1} | 2=9 4=9 6=1
          struct { char c; int a[2]; long l; } v = {.a[1] = 1, 2} | 8=1 16=2
          struct { int a; union { short s; long l; }; int b; } v = {1, 2, 3} | 0=1 8=2 16=3
          struct { int a; struct { int b, c; }; int d; } v = {.c = 1, 2} | 8=1 12=2
          struct { char s[3]; char t; } v[] = {"ab", 1, {"c"}} | 0=97 1=98 3=1 4=99
          char v[] = {"a\\n"} | 0=97 1=10
          uchar v = {257} | 0=1
          """)
  void flattensInitializers(String declaration, String expected) {
    Initializer initializer =
        SmallLibrary.unit("constant " + declaration + ";")
            .variables()
            .getFirst()
            .initializer()
            .orElseThrow();
    Stream<String> stores =
        initializer.elements().stream()
            .map(element -> element.offset() + "=" + ((Expr.IntConstant) element.value()).value());
    assertEquals(expected, stores.collect(Collectors.joining(" ")));
  }

  @Test
  void kernelsKeepWhatArgumentInfoNeeds() {
    FunctionDefinition kernel =
        SmallLibrary.unit(
                """
                typedef float4 real4;
                kernel __attribute__((reqd_work_group_size(8, 2 * 2, 1), vec_type_hint(int4)))
                void k(global const real4 *restrict a, local unsigned int b[], write_only image2d_t c, volatile int d) {}
                """)
            .kernels()
            .stream()
            .filter(it -> it.name().equals("k"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        new KernelAttributes(
            List.of(8, 4, 1), 0, "reqd_work_group_size(8,4,1) vec_type_hint(int4)"),
        kernel.attributes());
    assertEquals(
        List.of("real4*", "uint*", "image2d_t", "int"),
        kernel.parameters().stream().map(p -> p.declared().name()).toList());
    assertEquals(
        "[__global const float4 *, __local uint *, write_only image2d_t, int]",
        kernel.parameters().stream().map(Variable::type).toList().toString());
    assertTrue(kernel.parameters().getFirst().declared().isRestrict());
  }

  @Test
  void macroCodeIsPlacedAtItsUse() {
    Span span =
        statements(
                "#define INNER(x) x++\n"
                    + "#define OUTER(x) INNER(x); x--\n"
                    + "void f(int a) {\n"
                    + "  OUTER(\n"
                    + "a);\n"
                    + "}")
            .getFirst()
            .span();
    assertEquals("test.cl:4:3", span.toString());
    assertEquals("OUTER(\na)", span.text());
    assertEquals(2, span.macro().definition().line());
  }

  @Test
  void splicedLinesKeepTheirPlaces() {
    Span span = statements("void f(int ab) \\\n{ \\\n  a\\\nb++; }").getFirst().span();
    assertEquals("test.cl:3:3", span.toString());
    assertEquals("a\\\nb++;", span.text());
  }

  @Test
  void scopesHoldWhatCanBeNamed() {
    List<Stmt> body = statements("void f(int p) { int a; { long a; int b; a = 1; } a = 2; }");
    assertEquals("[p]", body.getFirst().scope().variables().toString());
    List<Variable> inner = ((Stmt.Block) body.get(1)).statements().getLast().scope().variables();
    assertEquals("[p, a, b]", inner.toString());
    assertEquals(ScalarType.LONG, inner.get(1).type());
    assertEquals("[p, a]", body.getLast().scope().variables().toString());
  }

  @Test
  void onlyEvaluatedAddressesCount() {
    List<Variable> variables =
        SmallLibrary.unit(
                "void f(void) { int a, b; struct { int m[2]; } s; int *p = &a; b = sizeof(&b) +"
                    + " s.m[0]; }")
            .functions()
            .getFirst()
            .body()
            .variables();
    assertEquals("[a, s]", variables.stream().filter(Variable::isAddressTaken).toList().toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INT_MAX + 1",
        "-INT_MIN",
        "INT_MIN / -1",
        "LONG_MAX * 2",
        "0.0f / 0.0f",
        "FLT_MAX * 2",
        "(int)1e20f"
      })
  void leavesWhatRunTimeChecksReportUnfolded(String expression) {
    Expr value =
        ((Stmt.Evaluate) statements("void f(void) { " + expression + "; }").getFirst())
            .expression();
    assertFalse(value instanceof Expr.IntConstant || value instanceof Expr.FloatConstant);
  }

  @Test
  void workGroupsAreUniformBeforeOpenClC2() {
    assertTrue(SmallLibrary.unit("").uniformWorkGroups());
    assertFalse(SmallLibrary.build("", "-cl-std=CL2.0").unit().orElseThrow().uniformWorkGroups());
    assertTrue(
        SmallLibrary.build("", "-cl-std=CL3.0 -cl-uniform-work-group-size")
            .unit()
            .orElseThrow()
            .uniformWorkGroups());
  }

  @Test
  void warningsObeyTheOptions() {
    assertEquals("", SmallLibrary.build("#warning w", "-w -O3").log());
    assertTrue(SmallLibrary.build("#warning w", "-Werror").unit().isEmpty());
    assertTrue(SmallLibrary.build("", "-Werror -cl-nv-verbose").unit().isPresent());
  }
}
