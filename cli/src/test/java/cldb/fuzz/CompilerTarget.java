package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.engine.Program;
import cldb.engine.memory.ResourceException;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Any source gives either errors or a program, all of whose functions become bytecode. */
final class CompilerTarget implements FuzzTarget {
  private static final Pattern OPTIONS = Pattern.compile("// options:(.*)");

  /** Stands in for the assertions of language tests, which would take most of the time. */
  private static final Map<String, String> FILES =
      Map.of("/check.h", "#define CHECK(a) (void)(a)\n#define CHECK_EQ(a, b) (void)((a) == (b))");

  @Override
  public List<byte[]> seeds() throws IOException {
    List<String> sources = new ArrayList<>();
    for (String module : List.of("opencl-c-grammar/src", "interpreter/src", "test-kernels")) {
      for (String source : Examples.files(module, "*.cl")) {
        sources.add(source.replaceAll("//(?! options:).*", "").replaceAll("(?m)^\\s+", ""));
      }
    }
    return Examples.bytes(sources);
  }

  @Override
  public List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.languageWords());
    words.addAll(Examples.matches("interpreter/src/test", "*.cl", "(\\b\\w+\\(|\\(\\w+\\))"));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    Matcher options = OPTIONS.matcher(text);
    return builds(text, options.find() ? options.group(1) : "");
  }

  /** Builds with no file system, so that no include can reach a real file. */
  static boolean builds(String text, String options) {
    var request =
        new CompileRequest(SourceFile.of("main.cl", text), options, Path.of("/"), Map.of(), FILES);
    Compilation built = Program.compiler().build(request);
    assertEquals(
        built.unit().isEmpty(),
        built.diagnostics().stream().anyMatch(Diagnostic::isError),
        built.log());
    if (built.unit().isEmpty()) {
      return false;
    }
    try {
      Program program = new Program(built.unit().get());
      program.unit().functions().forEach(program::function);
      return true;
    } catch (ResourceException _) {
      return false;
    }
  }
}
