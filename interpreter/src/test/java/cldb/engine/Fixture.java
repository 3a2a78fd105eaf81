package cldb.engine;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.Spots;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.EvaluationException;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Frame;
import cldb.engine.replay.Probe;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.Compiler;
import cldb.frontend.InvalidExpressionException;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongPredicate;

/** A kernel whose parameters are all int buffers that start as 0, 1, 2, and so on. */
public final class Fixture implements LaunchOutput {
  public final StringBuffer printed = new StringBuffer();
  public final List<String> notices = new CopyOnWriteArrayList<>();
  public final List<Buffer> buffers = new ArrayList<>();
  public final Program program;
  public final Launch launch;

  /** A 1-D launch with one element in each buffer for each work-item. */
  public Fixture(String source, int global, int local) {
    this(source, new NdRange(new long[1], new long[] {global}, new long[] {local}), global);
  }

  public Fixture(String source, NdRange range, long elements) {
    this(source, range, elements, Profile.OWN);
  }

  public Fixture(String source, NdRange range, long elements, Profile profile) {
    Compilation built =
        Program.compiler()
            .build(
                new CompileRequest(SourceFile.of("test.cl", source), "-cl-std=CL3.0", Path.of(""))
                    .withProfile(profile));
    assertThat(built.unit()).as(built.log()).isPresent();
    program = new Program(built.unit().get());
    Kernel kernel = program.kernels().getFirst();
    List<Argument> arguments = new ArrayList<>();
    while (arguments.size() < kernel.parameters().size()) {
      Buffer buffer = Buffer.collected(elements * Integer.BYTES);
      for (int i = 0; i < elements; i++) {
        buffer.segment().setAtIndex(JAVA_INT, i, i);
      }
      buffers.add(buffer);
      arguments.add(new Argument.Memory(buffer, Access.READ_WRITE));
    }
    launch = new Launch(kernel, range, arguments, 1);
  }

  @Override
  public void print(byte[] text) {
    printed.append(new String(text, UTF_8));
  }

  @Override
  public void notice(String message) {
    notices.add(message);
  }

  public List<FaultCount> run(Settings.Tier tier) {
    return new PlainRun(launch, new Settings(CheckKind.defaults(), tier), this).run();
  }

  /** For kernels that race on purpose. */
  public List<FaultCount> runWithoutSpotCheck(Settings.Tier tier) {
    return new PlainRun(launch, new Settings(CheckKind.defaults(), tier).without(Spots.KINDS), this)
        .run();
  }

  public Execution debug(Settings.Tier tier) {
    return new Execution(launch, new Settings(CheckKind.defaults(), tier), this);
  }

  public int[] ints(int argument) {
    return buffers.get(argument).segment().toArray(JAVA_INT);
  }

  /** The first statement on the line that has the comment {@code @mark}. */
  public Statement statement(String mark) {
    return launch.kernel().function().reachable().stream()
        .flatMap(function -> function.statements().stream())
        .filter(at -> at.span().file().lineText(at.span().line()).endsWith("@" + mark))
        .findFirst()
        .orElseThrow();
  }

  public CompiledExpression expression(String text, Statement at, boolean isCondition) {
    Function frame = program.function(at.scope().function());
    try {
      return program.expression(
          isCondition
              ? Compiler.condition(text, at.scope())
              : Compiler.expression(text, at.scope()),
          frame);
    } catch (InvalidExpressionException e) {
      throw new AssertionError(e);
    }
  }

  public Probe probe(String mark, String condition, LongPredicate hits) {
    Statement at = statement(mark);
    CompiledExpression test = condition == null ? null : expression(condition, at, true);
    return new Probe(List.of(new Probe.Point(at, test)), null, hits);
  }

  /** An integer expression in the innermost frame. */
  public long value(Execution execution, String text) throws EvaluationException {
    Frame frame = execution.workItem().frames().getFirst();
    CompiledExpression expression = expression(text, frame.statement(), false);
    return Components.fromBytes(expression.type(), frame.evaluate(expression))[0];
  }

  public void execute(Execution execution, String text) throws EvaluationException {
    Frame frame = execution.workItem().frames().getFirst();
    frame.execute(expression(text, frame.statement(), false));
  }
}
