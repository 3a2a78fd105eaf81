package cldb.debugger.program;

import cldb.debugger.source.SourceCatalog;
import cldb.debugger.source.SourceMap;
import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.engine.bytecode.Function;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A program that was built. Its functions are lowered only when a breakpoint needs them. */
public final class DebugProgram {
  private static final Pattern LINE_DIRECTIVE = Pattern.compile("#[ \\t]*(line\\b|\\d)");

  private final Program program;
  private final List<CompileRequest> inputs;
  private final SourceMap sources;
  private final ExpressionCache expressions;
  private final Map<Kernel, Set<Function>> reachable = new ConcurrentHashMap<>();

  public DebugProgram(Program program, Compilation compilation, SourceCatalog catalog) {
    this.program = program;
    this.inputs = compilation.inputs();
    this.expressions = new ExpressionCache(program);
    boolean marked =
        compilation.files().stream().anyMatch(file -> LINE_DIRECTIVE.matcher(file.text()).find());
    List<Span> code =
        marked
            ? codePoints().stream().map(point -> point.statement().span()).toList()
            : program.unit().functions().stream().map(FunctionDefinition::span).toList();
    this.sources = new SourceMap(compilation, code, catalog);
  }

  public Program program() {
    return program;
  }

  /** What it takes to build the program again, anywhere. */
  public List<CompileRequest> inputs() {
    return inputs;
  }

  public SourceMap sources() {
    return sources;
  }

  public ExpressionCache expressions() {
    return expressions;
  }

  /** The functions that a launch of this kernel can run. */
  public Set<Function> reachableFrom(Kernel kernel) {
    return reachable.computeIfAbsent(
        kernel, _ -> new LinkedHashSet<>(kernel.function().reachable()));
  }

  /** Every statement that some kernel can reach, function by function in the order of the code. */
  public List<CodePoint> codePoints() {
    return program.kernels().stream()
        .flatMap(kernel -> reachableFrom(kernel).stream())
        .distinct()
        .flatMap(function -> function.statements().stream().map(at -> new CodePoint(function, at)))
        .toList();
  }
}
