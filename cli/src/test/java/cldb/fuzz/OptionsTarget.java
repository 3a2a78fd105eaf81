package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Any build options give diagnostics or a build, and invalid ones never give a program. */
record OptionsTarget(Path folder) implements FuzzTarget {
  private static final String SOURCE =
      """
      #if defined N && __has_include(<check.h>)
      constant int n = N;
      #endif
      """;

  @Override
  public List<byte[]> seeds() throws IOException {
    String tests = "opencl-c-grammar/src/test";
    List<String> seeds = new ArrayList<>(Examples.matches(tests, "*.cl", "// options: (.*)"));
    seeds.addAll(Examples.matches(tests, "BuildOptionsTest.java", "(?m)^ +(-.*?) \\|"));
    seeds.addAll(Examples.matches(tests, "*.java", "\"(-\\w.*?)\"[,)]"));
    seeds.add("-DF(a,b)=a##b -DN=F(1,2) -UM -include check.h -Werror");
    return Examples.bytes(seeds);
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.literals("opencl-c-grammar/src/main/java/cldb/frontend/options", "*.java");
  }

  @Override
  public boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    BuildOptions options = BuildOptions.parse(text);
    BuildOptions.parse(options.forDevice());
    options.sourcePath().ifPresent(path -> HostPaths.find(path, folder));
    boolean built = CompilerTarget.builds(SOURCE, text);
    assertFalse(built && !options.isValid());
    return built;
  }
}
