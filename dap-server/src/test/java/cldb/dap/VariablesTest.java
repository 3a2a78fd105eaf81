package cldb.dap;

import static cldb.dap.Fixtures.GROUPS;
import static cldb.dap.Fixtures.VALUES;
import static cldb.dap.Fixtures.kernel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest extends Scenario {
  @Test
  void printfPrintsInTheConsoleAndNotInAWatch() {
    stopAmongValues();
    editor.value("printf(\"watched\\n\")");
    editor.console("printf(\"typed %d\\n\", 30 + 7)");
    editor.finish();
    assertThat(editor.output()).containsOnlyOnce("typed 37").doesNotContain("watched");
  }

  private void stopAmongValues() {
    editor.runTo(
        kernel(
            VALUES,
            "values",
            8,
            4,
            "out: {count: 8, print: true}, particles: {count: 2}, shared: {count: 3}"),
        VALUES,
        "shown",
        "@(5)");
  }

  @Test
  void showsEveryKindOfValue() {
    stopAmongValues();
    assertEquals(
        List.of(
            "id=5",
            "letter=65 'A'",
            "small=200",
            "huge=18446744073709551615",
            "yes=1",
            "third=0.3333333333333333",
            "infinite=-inf",
            "colour=5 (GREEN)",
            "wide=(0, 1, 2, 3, 4, 5, 6, 7)",
            "particle={count = 5, position = (1.5, -2.0), bits = 1065353216, real = 1.0, history ="
                + " {7, 8, 9}}",
            "grid={{1, 2}, {3, 4}}",
            "word={104, 105, 0} \"hi\"",
            "middle=out + 2 (32 bytes)",
            "before=out - 1 (outside its 32 bytes)",
            "nothing=NULL"),
        editor.listing(editor.scope("Locals"), "count", 15));
    assertEquals(
        List.of("out=out (32 bytes)", "particles=particles (64 bytes)", "shared=shared (12 bytes)"),
        editor.listing(editor.scope("Arguments")));
    assertEquals(
        List.of("tile", "shared"),
        List.copyOf(editor.children(editor.scope("Local memory")).keySet()));
    assertEquals(List.of("primes={2, 3, 5, 7}"), editor.listing(editor.scope("Constants")));
    assertEquals(
        List.of("global_id=5", "local_id=1", "group_id=1"),
        editor.listing(editor.scope("Work-item"), "count", 3));
  }

  @Test
  void opensValuesIntoPartsThatTheirExpressionsFindAgain() {
    stopAmongValues();
    Map<String, Json> locals = editor.children(editor.scope("Locals"));
    assertEquals("s7=7", editor.listing(locals.get("wide")).getLast());
    assertEquals(6, locals.get("middle").number("indexedVariables"));
    assertEquals(0, locals.get("before").number("variablesReference"));
    Json component =
        editor.children(editor.children(locals.get("particle")).get("position")).get("y");
    assertEquals("-2.0", editor.value(component.text("evaluateName")));
    Json element = editor.children(editor.evaluate("out + 1")).get("[2]");
    assertEquals(editor.value("out[3]"), editor.value(element.text("evaluateName")));
    assertEquals(
        "small=0xc8",
        editor.listing(editor.scope("Locals"), "format", Json.of("hex", true)).get(2));
  }

  @Test
  void evaluatesOpenClC() {
    stopAmongValues();
    assertEquals("37", editor.value("TWICE(id) * SCALE + primes[3]"));
    assertEquals("-5.0", editor.value("dot(particle.position, (float2)(2, 4))"));
    assertEquals("(7, 0)", editor.value("wide.s70"));
    assertEquals("(-2.0, 1.5)", editor.value("particle.position.yx"));
    assertEquals("5", editor.value("wide[id]"));
    assertEquals("2", editor.value("((int[]){1, 2})[1]"));
    assertEquals("8", editor.value("(yes ? particle : particles[0]).history[1]"));
    assertEquals("32", editor.value("sizeof(Particle)"));
    assertEquals("-1", editor.value("forever(-1)"));
    assertEquals("&particle (32 bytes)", editor.value("&particle"));
  }

  @Test
  void showsAPointerIntoAPartAsTheAddressOfThatPart() {
    stopAmongValues();
    Map.of(
            "&particles[1].position", "&particles[1].position (",
            "&particles[2].real", "&particles[2].real (",
            "particles + 2", "particles + 2 (",
            "&grid[1][1]", "&grid[1][1] (16 bytes)",
            "(global char *)out + 3", "out + 3 bytes (32 bytes)",
            "(global void *)out", "out (32 bytes)")
        .forEach(
            (pointer, shown) ->
                assertEquals(shown, editor.value(pointer).substring(0, shown.length())));
    assertEquals("\"hi\" (3 bytes)", editor.value("&\"hi\"[0]"));
  }

  @Test
  void refusesABadExpressionAndGoesOn() {
    stopAmongValues();
    Map.of(
            "lettre + 1",
            "lettre",
            "particles[100000].count",
            "'particles'",
            "out[8] + 1",
            "'out'",
            "*nothing",
            "null",
            "1 / (id - 5)",
            "zero",
            "forever(1)",
            "did not end",
            "small = 1",
            "only the console",
            "bump(out)",
            "only the console",
            "(".repeat(100_000),
            "",
            "",
            "")
        .forEach(
            (expression, cause) ->
                assertContains(
                    editor.refusal("evaluate", "expression", expression, "context", "hover"),
                    cause));
    assertEquals("200", editor.value("small"));
    assertEquals(0, editor.finish());
  }

  @Test
  void changesReachTheResult() {
    stopAmongValues();
    Map<String, Json> locals = editor.children(editor.scope("Locals"));
    editor.set(locals.get("wide"), "s7", "SCALE * 100");
    editor.set(editor.children(locals.get("particle")).get("history"), "[1]", "-8.9");
    editor.request("setExpression", "expression", "out[0]", "value", "41");
    editor.console("bump(out);");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "out[0] = 42\n", "out[5] = " + (5 - 8 + 300 + 3 + 1) + "\n");
  }

  @Test
  void setsVectorsStructsPointersAndConstVariables() {
    stopAmongValues();
    Json locals = editor.scope("Locals");
    editor.set(editor.evaluate("particle"), "position", "(3.0, 4.0)");
    editor.set(editor.evaluate("particles"), "[1]", "particle");
    editor.set(locals, "nothing", "middle + 1");
    editor.set(locals, "id", "0");
    assertEquals(
        List.of("5.0", "out + 3 (32 bytes)"),
        List.of(editor.value("length(particles[1].position)"), editor.value("nothing")));
    assertContains(
        editor.refusal(
            "setVariable",
            "variablesReference",
            locals.number("variablesReference"),
            "name",
            "particle",
            "value",
            "1"),
        "cannot assign int");
    editor.finish();
    assertContains(editor.output(), "out[5] = 0\n");
  }

  @Test
  void takesAValueBackInTheFormInWhichItIsShown() {
    stopAmongValues();
    Json locals = editor.scope("Locals");
    Map.of(
            "letter",
            "66 'B'",
            "colour",
            "0 (RED)",
            "third",
            "nan",
            "infinite",
            "inf",
            "middle",
            "out + 1 (32 bytes)",
            "before",
            "out - 2 (outside its 32 bytes)")
        .forEach(
            (name, text) -> {
              editor.set(locals, name, text);
              assertEquals(text, editor.value(name));
            });
    editor.set(editor.evaluate("particle"), "position", "(-inf, nan)");
    editor.set(locals, "unset", "7 (uninitialized)");
    assertEquals(
        List.of("(-inf, nan)", "7"),
        List.of(editor.value("particle.position"), editor.value("unset")));
    assertContains(
        editor.refusal("setExpression", "expression", "grid[0]", "value", "{1, 3}"),
        "set its parts");
  }

  @Test
  void marksUninitializedValuesWhenThatCheckIsOn() {
    editor.check("uninitialized");
    stopAmongValues();
    assertContains(editor.value("unset"), " (uninitialized)");
    assertContains(editor.value("tile[3]"), " (uninitialized)");
    assertEquals("4", editor.value("tile[0]"));
  }

  @Test
  void completesNamesMembersAndCommands() {
    stopAmongValues();
    assertEquals(List.of("particle", "particles"), completions("1 + parti"));
    assertEquals(List.of("get_global_id"), completions("get_global_i"));
    assertEquals(List.of("history"), completions("particles->h"));
    assertEquals(List.of("x", "y"), completions(":across particle.position."));
    assertEquals(List.of(":next-group", ":next-launch"), completions(":ne"));
  }

  @Test
  void pagesThroughALargeBufferAndReadsAndWritesItsBytes() {
    editor.start(
        kernel(GROUPS, "search", 256, 256, "out: {count: 4194304, range: [0, 1]}")
            .with("stopOnEntry", true));
    editor.stopped();
    Json out = editor.children(editor.scope("Arguments")).get("out");
    assertEquals(1 << 22, out.number("indexedVariables"));
    assertEquals(
        List.of("[4194303]=4194303"),
        editor.listing(out, "filter", "indexed", "start", (1 << 22) - 1, "count", 5));
    Json unpaged = out;
    for (String range : List.of("[4000000..4194303]", "[4190000..4194303]")) {
      unpaged = editor.children(unpaged).get(range);
    }
    assertEquals("[4194303]=4194303", editor.listing(unpaged).getLast());
    editor.set(unpaged, "[4190001]", "7");
    assertEquals("7", editor.value("out[4190001]"));
    String reference = out.text("memoryReference");
    editor.request("writeMemory", "memoryReference", reference, "offset", 41, "data", "AQ==");
    assertEquals("266", editor.value("out[10]"));
    Json end =
        editor.request(
            "readMemory", "memoryReference", reference, "offset", (4 << 22) - 4, "count", 10);
    assertArrayEquals(new byte[] {-1, -1, 63, 0}, Base64.getDecoder().decode(end.text("data")));
    assertEquals(6, end.number("unreadableBytes"));
    assertContains(
        editor.refusal("writeMemory", "memoryReference", reference, "offset", -1, "data", "AQ=="),
        "outside argument 'out'");
  }

  private List<String> completions(String text) {
    return editor
        .request("completions", "text", text, "column", text.length() + 1)
        .list("targets")
        .stream()
        .map(target -> target.text("label"))
        .toList();
  }
}
