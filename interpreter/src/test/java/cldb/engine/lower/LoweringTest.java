package cldb.engine.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.engine.Program;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Statement;
import cldb.engine.memory.Pointers;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.Compiler;
import cldb.frontend.InvalidExpressionException;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.Scope;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The shape of the bytecode: where it can stop, how lean it is, and what it leaves unlowered. */
class LoweringTest {
  private static Program build(String source) {
    Compilation compilation =
        Program.compiler()
            .build(new CompileRequest(SourceFile.of("test.cl", source), "", Path.of(".")));
    return new Program(compilation.unit().orElseThrow(() -> new AssertionError(compilation.log())));
  }

  private static Function kernel(Program program) {
    return program.kernel("k").orElseThrow().function();
  }

  private static List<String> work(Function function) {
    return function.code().stream()
        .filter(instruction -> !(instruction instanceof Statement || instruction instanceof Label))
        .map(
            i ->
                i instanceof Instruction.Compute c
                    ? c.opcode().name()
                    : i.getClass().getSimpleName())
        .toList();
  }

  @Test
  void stepsStopAtStatementsThatDoSomething() {
    String source =
        """
        kernel void k(int n) {
          int unset, sum = 0;
          for (int i = 0; i < n; i++) {
            if (i == 2) continue;
          again: ;
          }
          do { sum++; } while (0);
          do sum--; while (sum);
        }\
        """;
    assertEquals(
        List.of(
            "sum = 0",
            "int i = 0",
            "i < n",
            "if (i == 2",
            "continue",
            "i++",
            "sum++",
            "sum--",
            "sum",
            "}"),
        kernel(build(source)).statements().stream()
            .map(s -> s.span().text().replace(";", ""))
            .toList());
  }

  @Test
  void anEmptyEndlessLoopCanBeStopped() {
    List<Statement> statements = kernel(build("kernel void k() {\n for (;;);\n}")).statements();
    assertEquals(2, statements.getFirst().span().line());
  }

  @Test
  void indexingTakesOneInstructionAndNoMoves() {
    Function function =
        kernel(build("kernel void k(global int *a, int i) { int x = a[i]; x += a[3]; i++; }"));
    assertEquals(
        List.of("PointerAdd", "Load", "Load", "ADD_I32", "ADD_I32", "Return"), work(function));
    Instruction.PointerAdd add = (Instruction.PointerAdd) function.code().get(1);
    assertEquals(Kind.I32, add.index().kind());
  }

  @Test
  void conditionsBranchWithoutMakingValues() {
    assertEquals(
        List.of("LT_I32", "Branch", "Branch", "Return", "Return"),
        work(kernel(build("kernel void k(int a, int b) { if (!(a < b && !b)) return; }"))));
  }

  @Test
  void onlyWhatTheKernelReachesIsLowered() {
    Program program =
        build(
            """
            constant int used[2] = {1, 2}, unused[2] = {3, 4};
            int helper(int i) { int scratch[2] = {i}; return unused[i] + scratch[i]; }
            kernel void k(global int *out) { out[0] = used[out[1]]; }\
            """);
    kernel(program);
    assertEquals(Pointers.FIRST_VARIABLE + 1, program.variables().slotLimit());
  }

  @Test
  void theDeepestProgramsNeedNoDeepStackFromTheCaller() {
    StringBuilder source =
        new StringBuilder("int f0(int x) { return x" + " + x".repeat(4000) + "; }\n");
    int calls = 4000;
    for (int i = 1; i < calls; i++) {
      source.append("int f%d(int x) { return f%d(x); }\n".formatted(i, i - 1));
    }
    source.append("kernel void k(global int *out) { *out = f%d(*out); }".formatted(calls - 1));
    assertEquals(calls + 1, kernel(build(source.toString())).reachable().size());
  }

  @Test
  void anExpressionCapturesOnlyTheRegistersThatItNames() throws InvalidExpressionException {
    Program program = build("kernel void k(int a, float2 b) { int array[2] = {a}; }");
    Function frame = kernel(program);
    Scope scope = frame.statements().getLast().scope();
    CompiledExpression watch =
        program.expression(Compiler.expression("b.y + array[1]", scope), frame);
    assertEquals(frame.parameters().subList(1, 3), watch.captured());
    assertEquals(List.of(Kind.F32), watch.code().results());
  }

  @Test
  void anExpressionAssignsToTheParameterThatStandsForAVariable() throws InvalidExpressionException {
    Program program = build("kernel void k(int a) {}");
    Function frame = kernel(program);
    Scope scope = frame.statements().getLast().scope();
    Function code = program.expression(Compiler.expression("a = 3", scope), frame).code();
    assertEquals(
        new Instruction.Move(code.parameters().getFirst(), Constant.of(3)), code.code().getFirst());
  }
}
