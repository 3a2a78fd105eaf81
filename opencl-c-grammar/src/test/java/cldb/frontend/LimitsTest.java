package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Limits;
import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static void assertOverLimit(String what, Compilation compilation) {
    Diagnostic last = compilation.diagnostics().getLast();
    assertEquals("limit", last.kind(), last.headline());
    assertTrue(last.message().contains(what), last.headline());
  }

  private static void assertOverLimit(String what, String source) {
    assertOverLimit(what, SmallLibrary.build(source, ""));
  }

  private static String nested(String open, String close, int depth) {
    return "#define M(x) x\nint id(int x) { return x; }\nvoid f(int a) { "
        + open.repeat(depth)
        + "a"
        + close.repeat(depth)
        + "; }";
  }

  /** Repeats a format, whose two arguments are the repeat's number and the next. */
  private static String numbered(String format, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.formatted(i, i + 1))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(|)",
        "id(|)",
        "(a+|)",
        "~|''",
        "a=|''",
        "a+|''",
        "a,|''",
        "a?a:|''",
        "(int)|''",
        "{|;}",
        "if(a);else|' '",
        "M(|)",
        "({|;})"
      })
  void nestsFarAndThenRefuses(String open, String close) {
    assertEquals("", SmallLibrary.build(nested(open + " ", close, Limits.NESTING - 4), "").log());
    assertOverLimit("", nested(open + " ", close, 6 * Limits.NESTING));
  }

  @Test
  void expressionsAreRefusedExactlyPastTheirLimits() {
    SmallLibrary.unit(nested("(", ")", Limits.NESTING));
    assertOverLimit("nesting of this expression", nested("(", ")", Limits.NESTING + 1));
    SmallLibrary.unit(nested("a+", "", Limits.OPERATORS));
    assertOverLimit("operators in this chain", nested("a+", "", Limits.OPERATORS + 1));
  }

  @Test
  void macrosThatDoubleAreRefused() {
    String chain = numbered("#define M%2$d M%1$d M%1$d\n", 64);
    assertOverLimit("tokens read and expanded", "#define M0\n" + chain + "M64");
    assertOverLimit(
        "tokens in one declaration", "#define M0 +1\n" + chain + "constant int x = M64;");
    assertOverLimit(
        "tokens in the program", "#define M0 " + ";".repeat(1000) + "\n" + chain + "M64");
    assertOverLimit(
        "tokens in this directive", "#define M " + ";".repeat(Limits.DECLARATION_TOKENS + 1));
    assertOverLimit(
        "macro's expansion", "#define D(x) x x\n" + "D(".repeat(64) + "a" + ")".repeat(64));
    assertOverLimit(
        "tokens read and expanded",
        "#define P(x) x##x\n#define D(x) P(x)\n" + "D(".repeat(64) + "a" + ")".repeat(64));
  }

  @Test
  void includesAreBounded() {
    Map<String, String> headers = new HashMap<>(Map.of("self", "#include <self>", "h0", ""));
    IntStream.range(0, 40)
        .forEach(i -> headers.put("h" + (i + 1), ("#include <h" + i + ">\n").repeat(2)));
    Function<String, Compilation> including =
        name ->
            SmallLibrary.COMPILER.build(
                new CompileRequest(
                    SourceFile.of("a.cl", "#include <" + name + ">"),
                    "",
                    Path.of("."),
                    headers,
                    Map.of()));
    assertOverLimit("depth of includes", including.apply("self"));
    assertOverLimit("number of includes", including.apply("h40"));
  }

  @Test
  void typesAndCallsAreBounded() {
    assertOverLimit("size of this array", "typedef int big[1L << 30][1L << 30];");
    assertOverLimit("size of 'struct s'", "struct s { char a[1L << 40], b; };");
    assertOverLimit("stars and dimensions", "typedef int " + "*".repeat(300) + "p;");
    assertOverLimit("initial values", "constant char a[] = {[0 ... 1L << 30] = 1};");
    assertOverLimit(
        "macro's parameters",
        IntStream.range(0, 2000)
            .mapToObj(i -> "p" + i)
            .collect(Collectors.joining(",", "#define F(", ")")));
    assertOverLimit("values in this case", "void f(int a) { switch (a) { case 0 ... 100000: ; } }");
    assertOverLimit(
        "nesting of this condition", "#if " + "(".repeat(2 * Limits.NESTING) + "\n#endif");
    String calls = numbered("void f%2$d(void) { f%1$d(); }", Limits.NESTING + 1);
    assertOverLimit("depth of calls", "void f0(void) {}" + calls);
  }

  @Test
  void overloadsAndConstantsThatDoubleAreBounded() {
    assertOverLimit(
        "overloads of 'f'",
        numbered(
            "struct s%d; __attribute__((overloadable)) void f(struct s%1$d *);",
            Limits.OVERLOADS + 1));
    assertOverLimit(
        "initial values",
        "constant int2 c0 = 1;" + numbered("constant int2 c%2$d = c%1$d + c%1$d;", 64));
  }

  /** None of these would end if each level did its work twice, or looked at every other. */
  @Test
  void nestedAndLongFormsAreCheckedOnce() {
    SmallLibrary.unit(nested("({ __auto_type t = ", "; t; })", 100));
    SmallLibrary.unit(
        "constant char t[] = {1}; void f(int a) { const long p = "
            + "(long)(t + ".repeat(100)
            + "a"
            + ")".repeat(100)
            + "; }");
    SmallLibrary.unit(
        "struct s {" + numbered("struct { int m%d;", 4000) + "};".repeat(4000) + "};");
    String rows =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "[" + (50_000 - i) + "] = {1},")
            .collect(Collectors.joining());
    SmallLibrary.unit("constant int t[][1] = {" + rows + "};");
    String name = "n".repeat(1 << 20);
    assertTrue(SmallLibrary.build("enum {" + name + "a, b = " + name + "};", "").unit().isEmpty());
  }

  @Test
  void sourcesAndMessagesAreBounded() {
    assertOverLimit("size of test.cl", " ".repeat(Limits.SOURCE_BYTES + 1));
    assertOverLimit("stopping after 100 errors", "#error e\n".repeat(1000));
    assertEquals(
        Limits.MESSAGES, SmallLibrary.build("#warning w\n".repeat(1000), "").diagnostics().size());
    assertTrue(
        SmallLibrary.build(
                    "void f(int a) {" + "a++;".repeat(10_000) + "b;" + "a++;".repeat(10_000) + "}",
                    "")
                .log()
                .length()
            < 1000);
  }
}
