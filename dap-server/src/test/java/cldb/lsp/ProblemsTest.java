package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.launchfile.ProfileFile;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemsTest extends EditorSession {
  private static final String NEEDS_N = "kernel void fill(global int *a) { a[0] = N; }";

  @Test
  void errorsComeAndGoWithEdits() {
    type("a.cl", "/* 😀 */ kernel void k() {\r\n  /* 😀 */ int a = b;\r\n}");
    assertThat(problems("a.cl")).containsExactly("b: undeclared identifier 'b'");

    var change =
        new TextDocumentContentChangeEvent(
            new Range(new Position(1, 19), new Position(1, 20)), "1");
    requests.didChange(
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(document.getUri(), 2), List.of(change)));
    assertThat(problems("a.cl")).isEmpty();
  }

  @Test
  void unsavedHeaderChangesItsIncluderAndLeansOnIt() {
    save("lib/h.h", "real twice(real x) { return 2 * x; }");
    type("a.cl", "typedef float real;\n#include \"lib/h.h\"\nkernel void k() { twice(1); }");
    assertThat(problems("a.cl")).isEmpty();

    type("lib/h.h", "real thrice(real x) { return 3 * y; }");
    assertThat(problems("lib/h.h")).containsExactly("y: undeclared identifier 'y'");
    assertThat(problems("a.cl"))
        .containsExactly(
            "\"lib/h.h\": in lib/h.h, line 1: undeclared identifier 'y'",
            "twice: undeclared function 'twice'; did you mean 'thrice'?");

    requests.didClose(new DidCloseTextDocumentParams(document));
    assertThat(problems("a.cl")).isEmpty();
    assertThat(problems("lib/h.h")).isEmpty();
  }

  @Test
  void aHeaderIsSeenThroughASourceWhoseOptionsAreKnown() {
    save("h.h", "");
    for (int i = 10; i < 40; i++) {
      save(i + ".cl", "#include \"h.h\"");
    }
    save("k.cldb.json", "{ \"source\": \"39.cl\", \"buildOptions\": \"-DN=1\" }");
    type("h.h", "int f() { return N + z; }");
    assertThat(problems("h.h")).containsExactly("z: undeclared identifier 'z'");
  }

  @Test
  void onlyHeadersThatKernelsIncludeAreChecked() {
    save("a.cl", "typedef int T;\n#include \"device.h\"");
    save("device.h", "");
    type("host.c", "#include \"host.h\"\nchar *text = \"kernel void k() {}\";");
    assertThat(problems("host.c")).isEmpty();
    type("host.h", "#include <stdio.h>");
    assertThat(problems("host.h")).isEmpty();
    type("device.h", "T f() { return z; }");
    assertThat(problems("device.h")).containsExactly("z: undeclared identifier 'z'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lenght(v)|length(v)
          SAME(1 + lenght(v))|SAME(1 + length(v))
          s.wieght|s.weight
          s->weight|s.weight
          p[0].next.weight|p[0].next->weight
          abs(v.x)|fabs(v.x)
          v = float4(1, 2, 3, 4)|v = (float4)(1, 2, 3, 4)
          if (v.x = 1) return|if (v.x == 1) return
          flaot y = 1|float y = 1
          """)
  void quickFixesMakeWhatWasMeant(String wrong, String meant) {
    String text =
        """
        #define SAME(x) (x)
        typedef struct S { float weight; struct S *next; } S;
        void f(float4 v, S s, S *p) {
          %s;
        }\
        """;
    type("a.cl", text.formatted("§" + wrong));
    assertThat(fixed()).isEqualTo(text.formatted(meant));
  }

  @Test
  void quickFixAddsSemicolon() {
    type("a.cl", "void f() {\n  int a = 1§\n  a++;\n}");
    assertThat(fixed()).contains("a = 1;\n");
  }

  @Test
  void inactiveBranchesAreFadedAndColoured() {
    type("a.cl", "#ifdef FAST\n  quick\n  way\n#else\nvoid f();\n#endif");
    assertThat(problems("a.cl")).containsExactly("  quick\n  way: left out by the preprocessor");
    assertThat(await(requests.semanticTokensFull(new SemanticTokensParams(document))).getData())
        .containsExactly(1, 0, 7, 0, 0, 1, 0, 5, 0, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          runs/k.cldb.json|{ "source": "../a.cl", /* all */ "buildOptions": ["-D", "N=4"], }
          k.cldb.json|{ "source": "b.cl", "link": [{ "source": "a.cl", "buildOptions": "-DN=4" }] }
          .vscode/launch.json|{ "configurations": [{ "source": "${workspaceFolder}/a.cl", "buildOptions": "-DN" }] }
          """)
  void optionsComeFromLaunchFiles(String name, String launch) {
    type("a.cl", NEEDS_N);
    assertThat(problems("a.cl")).hasSize(1);
    save(name, launch);
    assertThat(problems("a.cl")).isEmpty();
  }

  @Test
  void optionsComeFromCapturesWithTheOriginalHeaders() {
    save("lib/n.h", "#define N M");
    save("captures/1-fill/program.cl", NEEDS_N);
    String options = "-I \\\"include" + folder.resolve("lib") + "\\\" -DM=1";
    save(
        "captures/1-fill/launch.json",
        "// Launch 1\n{ \"source\": \"program.cl\", \"buildOptions\": \"" + options + "\" }");

    type("a.cl", "#include \"n.h\"\n" + NEEDS_N);
    assertThat(problems("a.cl")).isEmpty();
    type("other.cl", NEEDS_N.replace("fill", "other"));
    assertThat(problems("other.cl")).hasSize(1);
  }

  @Test
  void optionsComeFromTheLastRunOfNearbyHost() {
    SourceFile built = SourceFile.of("", "// prelude\n" + NEEDS_N);
    hostBuilds.remember(new CompileRequest(built, "-DN=1", scratch.resolve("another project")));
    type("src/a.cl", NEEDS_N);
    assertThat(problems("src/a.cl")).hasSize(1);

    hostBuilds.remember(new CompileRequest(built, "-DN=1 -cl-nv-verbose", folder.resolve("build")));
    assertThat(problems("src/a.cl")).isEmpty();
    hostBuilds.remember(new CompileRequest(built, "", folder.resolve("build")));
    assertThat(problems("src/a.cl")).hasSize(1);
  }

  @Test
  void theProfileComesFromLaunchFilesAndHosts() {
    String text = "kernel void fill(global uint *a) { a[0] = amd_bfe(a[0], 1u, 2u); }";
    type("a.cl", text);
    assertThat(problems("a.cl")).hasSize(1);
    var request = new CompileRequest(SourceFile.of("", text), "", folder);
    hostBuilds.remember(request.withProfile(ProfileFile.vendor("amd")));
    assertThat(problems("a.cl")).isEmpty();

    save("k.cldb.json", "{ \"source\": \"a.cl\", \"like\": \"nvidia\" }");
    assertThat(problems("a.cl")).hasSize(1);
    save("mine.json", "{ \"like\": \"amd\" }");
    save("k.cldb.json", "{ \"source\": \"a.cl\", \"like\": \"mine.json\" }");
    assertThat(problems("a.cl")).isEmpty();
  }

  @Test
  void optionsThatAnEarlierReleaseRememberedStillCount() throws IOException {
    type("a.cl", NEEDS_N);
    assertThat(problems("a.cl")).hasSize(1);
    Path state = Files.createDirectories(scratch.resolve("state"));
    Files.writeString(state.resolve("1"), "cldb build 1\n" + folder + "\nfill\n-DN=1");
    assertThat(problems("a.cl")).isEmpty();
  }

  @Test
  void optionsComeFromSettingsAndBadOnesAreNamed() {
    var settings = JsonParser.parseString("{ cldb: { buildOptions: '-DN=1 -Q' } }");
    server.getWorkspaceService().didChangeConfiguration(new DidChangeConfigurationParams(settings));
    type("a.cl", NEEDS_N);
    assertThat(problems("a.cl"))
        .singleElement()
        .asString()
        .contains("'-Q'", "from the editor's settings");

    settings =
        JsonParser.parseString(
            "{ buildOptions: '', folderBuildOptions: { '%s': '-DN' } }".formatted(folder.toUri()));
    server.getWorkspaceService().didChangeConfiguration(new DidChangeConfigurationParams(settings));
    assertThat(problems("a.cl")).isEmpty();
  }
}
