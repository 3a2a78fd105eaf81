package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.TranslationUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinkTest {
  private static final String HEADER =
      "typedef struct { int a; } S; int get(S *s); extern constant int table[]; inline int"
          + " one(void) { return 1; }\n";
  private static final String USER =
      HEADER
          + "static int own(void) { return one(); } kernel void k(global int *o) { S s ="
          + " {table[1]}; *o = get(&s) + own(); }";
  private static final String LIBRARY =
      HEADER
          + "constant int table[] = {1, 2}; static int own(void) { return 2; } int get(S *s) {"
          + " return s->a + own(); }";

  private static List<CompileRequest> requests(String... sources) {
    return Stream.of(sources).map(source -> SmallLibrary.request(source, "")).toList();
  }

  @Test
  void linksInEitherOrder() {
    for (List<CompileRequest> order : List.of(requests(USER, LIBRARY), requests(LIBRARY, USER))) {
      Compilation linked = SmallLibrary.COMPILER.link(order);
      assertEquals("", linked.log());
      TranslationUnit unit = linked.unit().orElseThrow();
      assertTrue(
          unit.kernels().stream()
              .filter(it -> it.name().equals("k"))
              .findFirst()
              .orElseThrow()
              .body()
              .callees()
              .stream()
              .allMatch(FunctionDefinition::isDefined));
      assertEquals(
          2, unit.functions().stream().filter(function -> function.name().equals("own")).count());
      assertEquals("int[2]", unit.variables().getFirst().type().toString());
    }
  }

  @Test
  void onlyAnObjectMayLackDefinitions() {
    assertEquals("", SmallLibrary.COMPILER.compile(requests(USER)).log());
    assertEquals(
        List.of(
            "function 'get' is declared but never defined",
            "variable 'table' is declared but never defined"),
        SmallLibrary.COMPILER.link(requests(USER)).diagnostics().stream()
            .map(Diagnostic::message)
            .toList());
  }

  @Test
  void refusesTwoDefinitionsAndRecursionAcrossSources() {
    assertTrue(
        SmallLibrary.COMPILER
            .link(requests(LIBRARY, LIBRARY))
            .log()
            .contains("function 'get' is already defined"));
    String log =
        SmallLibrary.COMPILER
            .link(
                requests(
                    "void b(void); void a(void) { b(); }", "void a(void); void b(void) { a(); }"))
            .log();
    assertTrue(log.contains("recursion: a -> b -> a"), log);
  }

  @Test
  void leavesOutUnusedHelpersThatCouldNotRun() {
    assertEquals(
        "[k]",
        SmallLibrary.unit("void lost(void); void unused(void) { lost(); } kernel void k(void) {}")
            .functions()
            .toString());
  }
}
