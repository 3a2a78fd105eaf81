package cldb.platform.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.strings.StringEdit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In a host's text, {@code §} stands before the place of {@code int s}, and {@code ¶} of {@code
 * a[i]}.
 */
class HostStringsTest {
  private static final String BUILT =
      """
      kernel void k(global int *a) {
        int i = get_global_id(0);
        int s = i * 7;
        a[i] = s % 5;
      }
      """;

  @TempDir Path folder;

  static Stream<Arguments> hosts() {
    return Stream.of(
        Arguments.of(
            "joined.c",
            """
            char quote = '"'; // "old; text"
            const char *text = "kernel void k(global int *a) {\\n" "int i = get_" /* cut */
              "global_id(0); // the id\\n\\t§int s = i * 7;"
              "¶a[i] = s % 5;\\n\\
            }";
            """),
        Arguments.of(
            "raw.cpp",
            """
            int n = 1'000;
            auto text = R"cl(kernel void k(global int *a) {
              int i = get_global_id(0); /* )" */
              §int s = i * )cl" + std::to_string(sizes["factor"]) + R"(;
              ¶a[i] = s % 5;
            })";
            """),
        Arguments.of(
            "macro.c",
            """
            #define FACTOR 7
            #define quote(...) text(__VA_ARGS__)
            const char *text = quote(
              kernel void k(global int *a) { // it's dropped
                int i = get_global_id(0);
                §int s = i * FACTOR;
                ¶a[i] = s % 5;
              });
            """),
        Arguments.of(
            "lines.c",
            """
            text = STRINGIFY(kernel void k(global int *a) {\\n int i = get_global_id(0);\\n
                §int s = i * 7; ¶a[i] = s % 5;\\n});
            """),
        Arguments.of(
            "mako.py",
            """
            text = Template('''kernel void k(global ${T} *a) {
              int i = get_global_id(0);
              % if wide:
                long s = i * 7;
              % else:
                §int s = i * ${factor};
              % endif
              {% for n in divisors %}¶a[i] = s % 5;{% endfor %}
            }''')
            """),
        Arguments.of(
            "included.cl",
            "STRINGIFY(kernel void k(global int *a) {\n int i = get_global_id(0);\n §int s = i * 7;\n ¶a[i] = s % 5; })"),
        Arguments.of(
            "template.cl",
            "kernel void k(global ${T} *a) {\r\n int i = get_global_id(0);\r\n §${T} s = i * $n;\r\n ¶a[i] = s % 5; }"),
        Arguments.of(
            "percent.py",
            """
            # it's a template
            text = '''kernel void %s(global %s *a) {
              int i = get_global_id(0);
              §%s s = i * %d;
              ¶a[i] = s %% 5;
            }''' % ("k", "int", "int", 7)
            """),
        Arguments.of(
            "format.py",
            """
            text = '''kernel void k(global {0} *a) {{
              int i = get_global_id(0);
              §{0} s = i * {n:d};
              ¶a[i] = s % 5;
            }}'''.format("int", n=7)
            """),
        Arguments.of(
            "f.py",
            """
            text = ("kernel void k(global int *a) {"
                    "int i = get_global_id(0);"
                    f"§{types["s"]} s = i * {3 + 4};"
                    rf'¶a[i] = s % 5; }}')
            """),
        Arguments.of(
            "branches.py",
            """
            text = "kernel void k(global TYPE *a) {".replace("TYPE", "int")
            text += "int i = get_global_id(0);"
            if wide:
                text += "long s = i * 7;"
                text += "a[i] = s % 5;"
                text += "a[0]++;"
            else:
                text += "§int s = i * 7;"
                text += "¶a[i] = s % 5;"
            text += "}"
            """),
        Arguments.of(
            "body.py",
            """
            FRAME = "kernel void k(global int *a) { int i = get_global_id(0); %(body)s }"
            OTHER = "int s = i * 7;"
            BODY = "§int s = i * 7; ¶a[i] = s % 5;"
            """),
        Arguments.of(
            "Lines.java",
            """
            String other = String.join("\\n", "kernel void k(global int *a) {",
                "int i = get_global_id(0);", "int s = i * 7;", "a[i] = s;", "}");
            String text = String.join("\\n", "kernel void k(global int *a) {",
                "int i = get_global_id(0);",
                "§int s = i * 7;",
                "¶a[i] = s % 5;", "}");
            """),
        Arguments.of(
            "Block.java",
            """
            String text = \"""
                kernel void k(global int *a) { // "k"%n int i = get_global_id(0);
                  §int s = \\
                      i * %d;\\s
                  ¶a[i] = s %% 5;
                }\""".formatted(7);
            """),
        Arguments.of(
            "main.rs",
            """
            fn text<'a>() -> &'a str { r##"kernel void k(global int *a) { /* "# */
              int i = get_global_id(0); §int s = i * 7;
              ¶a[i] = s % 5; }"## }
            """));
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void eachStatementHasItsOwnPlaceHoweverTheTextIsLaidOut(String name, String marked)
      throws IOException {
    SourceFile first = SourceFile.of(name, marked.replace("¶", ""));
    SourceFile second = SourceFile.of(name, marked.replace("§", ""));
    for (String text : List.of(BUILT, BUILT.replace("\n", " "), BUILT.replace(" ", "\n"))) {
      SourceFile built =
          build(
              name,
              unmarked(marked),
              "#define FROM_THE_HOST\n" + text + "\nconstant int cache = 0;");
      assertThat(placeOf(built, built.text().indexOf("int", built.text().indexOf(";"))))
          .isEqualTo(placeOf(first, first.text().indexOf('§')));
      assertThat(placeOf(built, built.text().indexOf("a[i]")))
          .isEqualTo(placeOf(second, second.text().indexOf('¶')));
      assertThat(placeOf(built, built.text().indexOf("cache"))).startsWith("program-1.cl");
    }
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void anEditIsMadeInTheBuiltText(String name, String marked) throws StringEdit.Refusal {
    String edited = unmarked(marked.replace("¶a[i] =", "s++; a[i] +="));
    assertThat(bare(StringEdit.apply(name, unmarked(marked), edited, BUILT)))
        .isEqualTo(bare(BUILT.replace("a[i] =", "s++; a[i] +=")));
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void aKernelThatOnlyLooksAlikeHasNoPlaceThere(String name, String marked) throws IOException {
    SourceFile built = build(name, unmarked(marked), BUILT.replace("a[i] = s % 5", "a[i + 1] = s"));
    assertThat(placeOf(built, built.text().indexOf("a[i"))).startsWith("program-1.cl");
    if (!name.equals("body.py")) {
      assertThat(placeOf(built, built.text().indexOf("int i"))).startsWith("program-1.cl");
    }
  }

  @Test
  void anEscapeInABlockMeansWhatTheHostsLanguageSays() throws IOException {
    String text = "kernel void k() {\n printf(\"a\\n\");\n}";
    for (String name : List.of("Host.kt", "Host.cs", "Host.java")) {
      String spelt = name.endsWith(".java") ? text.replace("\\", "\\\\") : text;
      SourceFile built = build(name, "s = \"\"\"\n" + spelt + "\"\"\";", text);
      assertThat(placeOf(built, text.indexOf("printf"))).isEqualTo(name + ":3:2");
    }
  }

  @Test
  void anOperationOfOneLineIsFoundInTheKernelThatALibraryMakesOfIt() throws Exception {
    String host =
        """
        print("int s = i * 7")
        first = ElementwiseKernel(context(), "int *a", "a[i] = s")
        second = ElementwiseKernel(context(), "int *a",
            f"a[i] = s % {n}", "k")
        """;
    SourceFile built = build("host.py", host, BUILT);
    assertThat(placeOf(built, BUILT.indexOf("a[i]"))).isEqualTo("host.py:4:7");
    assertThat(placeOf(built, BUILT.indexOf("int s"))).startsWith("program-1.cl");
    assertThat(bare(StringEdit.apply("host.py", host, host.replace("= s %", "+= s %"), BUILT)))
        .isEqualTo(bare(BUILT.replace("= s %", "+= s %")));
    SourceFile other = build("host.py", host, BUILT.replace("s % 5", "s + 5"));
    assertThat(placeOf(other, BUILT.indexOf("a[i]"))).startsWith("program-1.cl");
  }

  @Test
  void ofTwoCopiesNeitherIsNamedUntilOneIsChosen() throws IOException {
    Path host =
        Files.writeString(
            folder.resolve("host.py"), "a = '''%1$s'''\nb = '''%1$s'''".formatted(BUILT));
    SourceFile built = SourceFile.of("built", BUILT);
    var files = new ProgramFiles(List.of(built), List.of(), List.of(), _ -> {});
    files.offer(host);
    var store = new Span(built, BUILT.indexOf("a[i]"), BUILT.length());
    assertThat(files.placeOf(store)).isEmpty();
    for (int line : List.of(10, 4)) {
      assertThat(files.choose(host, line)).isTrue();
      assertThat(files.placeOf(store).map(FilePlace::line)).contains(line);
    }
  }

  @Test
  void linesMayComeAndGoInAListButAFieldCannotBeNew() throws StringEdit.Refusal {
    String list = "['kernel void k() {',\n 'int a = 1;',\n 'a++;',\n '}']";
    String built = "kernel void k() {\nint a = 1;\na++;\n}";
    assertThat(
            bare(
                StringEdit.apply("h.py", list, list.replace("'a++;'", "'a--;', 'a *= 2;'"), built)))
        .isEqualTo(bare(built.replace("a++;", "a--; a *= 2;")));
    String branch = list.replace("'a++;',", "'a++;'] + (['a--;'] if b else []) + [");
    assertThatThrownBy(() -> StringEdit.apply("h.py", list, branch, built))
        .hasMessageContaining("adds or removes strings");

    String named = "print('a')\nf'kernel void k() {{ int a = {first}; a++; }}'";
    assertThat(
            bare(
                StringEdit.apply(
                    "h.py", named, named.replace("a++", "a += {first}") + "\nprint('b')", built)))
        .isEqualTo(bare(built.replace("a++", "a += 1")));
    assertThatThrownBy(
            () -> StringEdit.apply("h.py", named, named.replace("{first}", "{second}"), built))
        .hasMessageContaining("only the host knows what to put for {second}");
  }

  @Test
  void aReportNamesBothPlacesAndShowsOneStatement() throws IOException {
    SourceFile built = build("host.py", "\n\ntext = '''" + BUILT + "'''", BUILT.replace("\n", ""));
    int at = built.text().indexOf("a[i]");
    assertThat(Diagnostic.error("", "bad", new Span(built, at, at + 4)).render())
        .endsWith("host.py:6:3: built as program-1.cl:4:3: error: bad\n  a[i] = s % 5;\n  ^~~~\n");
  }

  @Test
  void onlyTextThatIsRunTogetherOrSplitIsFormatted() {
    String formatted =
        """
        #define N 2
        kernel void k(global int *a) {
          int t[N] = {1, 2};
          for (int i = 0; i < N; i++) {
            if (t[i] > 1) {
              printf("a;{%d", i);
            } else {
              a[i] = (t[i] + 1) * 2;
            }
          }
        }

        constant int last = 0;
        """;
    String code = formatted.substring(formatted.indexOf("kernel"));
    for (String text : List.of(code.replaceAll("\\s+", " "), code.replaceAll("\\s+", "\n"))) {
      assertThat(new FormattedText(SourceFile.of("", "#define N 2\n" + text)).text().text())
          .isEqualTo(formatted);
    }
    SourceFile tidy =
        SourceFile.of("", formatted.replace("  ", "\t").replace("{1, 2};", "{1}; t[1] = 2;"));
    assertThat(new FormattedText(tidy).text()).isSameAs(tidy);
  }

  private SourceFile build(String name, String host, String text) throws IOException {
    Path file =
        Files.writeString(Files.createDirectories(folder.resolve("src")).resolve(name), host);
    SourceFile built =
        new SourceNames().locate(new CompileRequest(SourceFile.of("", text), "", folder)).source();
    HostSources.builtBy(built, () -> List.of(file));
    return built;
  }

  private static String placeOf(SourceFile text, int offset) {
    return new Span(text, offset, offset).toString().replaceFirst(".*[/\\\\]", "");
  }

  private static String unmarked(String text) {
    return text.replaceAll("[§¶]", "");
  }

  private static String bare(String code) {
    return code.replaceAll("//.*|/\\*.*?\\*/|\\s", "");
  }
}
