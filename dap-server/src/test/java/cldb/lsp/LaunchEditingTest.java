package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LaunchEditingTest extends EditorSession {
  private static final String FILE = "k.cldb.json";
  private static final String START =
      "{ \"source\": \"k.cl\", \"kernel\": \"blur\", \"globalSize\": 4, ";

  @BeforeEach
  void writeKernel() {
    save(
        "k.cl",
        """
        typedef enum { SOFT, HARD } Edge;
        typedef struct { float radius; Edge edge; } Shape;
        kernel void blur(global Shape *shapes, local int *tile, read_only image2d_t photo, sampler_t how) {}
        kernel void scale(int factor) {}\
        """);
  }

  @Test
  void everyMisspeltNameIsAnError() {
    type(
        FILE,
        START
            + """
            "localSzie": 2, "like": "nvdia", "$schema": "", // a comment
            "kernelArgs": {
              "shapes": [{ "raduis": 1, "edge": "HRAD" }],
              "tile": { "cuont": 4, "type": "flaot4" }, "tiles": 1,
              "photo": { "channelType": "unorm_int9", "channelOrder": "CL_RGBA", "buffer": "shape" },
              "how": { "filter": "liner" },
            },
            "link": [{ "source": "k.lc" }] }\
            """);

    assertThat(problems(FILE))
        .map(it -> it.replaceFirst(": .*mean", " ->"))
        .containsExactly(
            "localSzie -> 'localSize'?",
            "nvdia -> 'nvidia'?",
            "raduis -> 'radius'?",
            "HRAD -> 'HARD'?",
            "cuont -> 'count'?",
            "flaot4 -> 'float4'?",
            "tiles -> 'tile'?",
            "unorm_int9 -> 'unorm_int8'?",
            "shape -> 'shapes'?",
            "liner -> 'linear'?",
            "k.lc -> 'k.cl'?");
  }

  @Test
  void oneOfSeveralKernelsMustBeNamed() {
    type(FILE, "{ \"source\": \"k.cl\", \"globalSize\": 4 }");
    assertThat(problems(FILE))
        .containsExactly("{: \"kernel\" is missing; the source has blur, scale");
  }

  @Test
  void misspeltNameHasQuickFix() {
    type(FILE, "{ \"§sorce\": \"k.cl\" }");
    assertThat(fixed()).isEqualTo("{ \"source\": \"k.cl\" }");
  }

  @Test
  void errorsFollowTheKernelAsItIsTyped() {
    type(FILE, START.replace("blur", "scale") + "\"kernelArgs\": { \"factor\": 2 } }");
    assertThat(problems(FILE)).isEmpty();
    type("k.cl", "kernel void scale(int factor, int offset) {}");
    assertThat(problems(FILE))
        .containsExactly("kernelArgs: kernel 'scale' needs a value for offset");
    type("k.cl", "kernel void scales() {}");
    assertThat(problems(FILE))
        .containsExactly("scale: unknown kernel 'scale'; did you mean 'scales'?");
  }

  @Test
  void brokenJsonIsAnError() {
    type(FILE, START + "\"localSize\" 2 }");
    assertThat(problems(FILE).getFirst()).contains("expected ':'");
  }

  @Test
  void namesAreOfferedInUnfinishedJson() {
    assertThat(offered(FILE, START + "\"kernelArgs\": { \"tile\": {}, §"))
        .containsExactly("shapes", "photo", "how");
    assertThat(offered(FILE, START + "\"kernelArgs\": {\n \"§\n \"how\": {} } }"))
        .containsExactly("shapes", "tile", "photo");
    assertThat(offered(FILE, START + "\"kernelArgs\": { \"shapes\": { \"fill\": { \"§\" } } } }"))
        .containsExactly("radius", "edge");
    assertThat(offered(FILE, "{ \"kernel\": §\n \"source\": \"k.cl\" }"))
        .containsExactly("blur", "scale");
  }

  @Test
  void argumentComesWithTheStartOfItsValue() {
    assertThat(completed("{ \"sh§\" } }")).endsWith("{ \"shapes\": { \"count\":  } } }");
    for (String end : List.of("", "\"", "\",")) {
      assertThat(completed("{ \"sh§" + end + "\n\"how\": {} } }"))
          .endsWith("{ \"shapes\": { \"count\":  },\n\"how\": {} } }");
    }
  }

  private String completed(String arguments) {
    type(FILE, START + "\"kernelArgs\": " + arguments);
    TextEdit edit = completions().getFirst().getTextEdit().getLeft();
    return applied(new WorkspaceEdit(Map.of(document.getUri(), List.of(edit)))).get(FILE);
  }
}
