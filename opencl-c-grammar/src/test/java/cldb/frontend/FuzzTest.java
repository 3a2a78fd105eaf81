package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.tree.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Damaged input must give diagnostics, never an exception. {@code -Dfuzz.runs=N} and {@code
 * -Dfuzz.seed=S} make a longer or another run.
 */
class FuzzTest {
  private static final int RUNS = Integer.getInteger("fuzz.runs", 1000);
  private static final long SEED = Long.getLong("fuzz.seed", 1);

  private static void survives(List<String> examples, Consumer<String> use) {
    Mutator mutator = new Mutator(SEED, examples);
    for (int i = 0; i < RUNS; i++) {
      String input = mutator.next();
      try {
        use.accept(input);
      } catch (RuntimeException | StackOverflowError e) {
        throw new AssertionError("failed on:\n" + input, e);
      }
    }
  }

  private static void build(String source, String options) {
    Compilation compilation = SmallLibrary.build(source, options);
    assertEquals(
        compilation.unit().isEmpty(),
        compilation.diagnostics().stream().anyMatch(Diagnostic::isError),
        compilation.log());
  }

  @Test
  void sources() throws IOException {
    List<String> examples = new ArrayList<>();
    for (Path file : DiagnosticsTest.cases()) {
      examples.add(Files.readString(file).replaceAll("// (error|warning).*", ""));
    }
    survives(examples, source -> build(source, DiagnosticsTest.optionsOf(source)));
  }

  @Test
  void buildOptions() {
    List<String> examples =
        List.of(
            "-g -s \"a b\\\\c.cl\" -D N=4 -I 'x y' -cl-std=CL2.0",
            "-DF(a,b)=a##b -DN=F(1,2) -UN -include a.h -Werror",
            "-p k.cl -DN=\\\"s\\\" -w -mllvm -x -DC='c'");
    survives(
        examples, options -> build("#if __has_include(<h>)\n#endif\nconstant int n = N;", options));
  }

  @Test
  void expressions() {
    Scope scope =
        SmallLibrary.unit(DebugExpressionTest.PROGRAM)
            .kernel("k")
            .orElseThrow()
            .body()
            .closingScope();
    List<String> examples =
        List.of(
            "@(1, N) && out[n] > TWICE(v.x) ? pure(array[1]) : -sizeof(int[2])",
            "((global struct S { int a; } *)out)->a += (float4)(v.zw, 1, T).s0 * *&taken",
            "({ int i = 0; for (; i < n; i++) set(array + i); max(i, 'c'); }), printf(\"%d\","
                + " as_int(v[n]))");
    survives(
        examples,
        text -> {
          try {
            assertNotNull(Compiler.expression(text, scope).value().type());
          } catch (InvalidExpressionException e) {
            assertFalse(e.getMessage().isBlank());
          }
        });
  }
}
