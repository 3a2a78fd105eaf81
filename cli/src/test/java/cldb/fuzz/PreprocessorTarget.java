package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.DeepStack;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.preprocess.Headers;
import cldb.frontend.preprocess.MacroTable;
import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.preprocess.Token;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Any text gives tokens and diagnostics, each with a place. It may include itself. */
final class PreprocessorTarget implements FuzzTarget {
  private static final BuildOptions OPTIONS = BuildOptions.parse("-I inc -DN=4");
  private static final String HEADER = "#pragma once\n#define TWICE(x) (2 * (x))\nint h;\n";

  @Override
  public List<byte[]> seeds() throws IOException {
    List<String> seeds = new ArrayList<>();
    for (String line :
        Examples.matches("opencl-c-grammar/src/test", "PreprocessorTest.java", "`(.*)` => ")) {
      seeds.add(line.replace("; ", "\n").replace("\\\\", "\\"));
    }
    seeds.addAll(Examples.files("opencl-c-grammar/src/test", "preprocessor-*.cl"));
    seeds.addAll(Examples.files("test-kernels", "*.h"));
    seeds.add("#ifndef S\n#define S <H.h>\n#include \"self.cl\"\n#else\n#include S\n#endif\n");
    return Examples.bytes(seeds);
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.literals("opencl-c-grammar/src/main/java/cldb/frontend/preprocess", "*.java");
  }

  @Override
  public boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    SourceFile source = SourceFile.of("main.cl", text);
    Map<String, String> stored = Map.of("/self.cl", text, "/inc/h.h", HEADER);
    Headers headers = new Headers(source, OPTIONS, Path.of("/"), Map.of(), stored);
    DiagnosticSink reporter = new DiagnosticSink();
    boolean ended = DeepStack.call(() -> readToEnd(source, headers, reporter));
    reporter.diagnostics().forEach(Diagnostic::render);
    return ended && !reporter.hasErrors();
  }

  private static boolean readToEnd(SourceFile source, Headers headers, DiagnosticSink reporter) {
    try {
      Preprocessor tokens =
          Preprocessor.ofSource(
              source, OPTIONS, headers, new MacroTable(OPTIONS, Profile.OWN.dialect()), reporter);
      for (Token token = tokens.next(); token.kind() != Token.Kind.END; token = tokens.next()) {
        tokens.span(token).line();
      }
      return true;
    } catch (DiagnosticSink.Stop _) {
      return false;
    }
  }
}
