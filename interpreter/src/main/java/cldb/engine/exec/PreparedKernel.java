package cldb.engine.exec;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.checks.Checks;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What all launches of a kernel with one set of checks have in common. */
public final class PreparedKernel {
  /**
   * Compiling, and the slow first runs of the new class, cost about as much as interpreting this
   * many instructions, and that many more for each instruction of the kernel.
   */
  private static final long COMPILE_COST = 400_000;

  private static final long COMPILE_COST_PER_INSTRUCTION = 500;

  private final Function function;
  private final @Nullable Instrumentation instrumentation;
  private final List<Allocation> variables = new ArrayList<>();
  private final long privateSize;
  private final long localSize;
  private final AtomicLong interpreterBudget = new AtomicLong(COMPILE_COST);
  private @Nullable LinkedCode linked;

  private PreparedKernel(
      Kernel kernel, Set<CheckKind> checks, Set<CheckKind> lenient, boolean tracksBuffers) {
    instrumentation =
        Checks.instrument(
            kernel.function(), checks, lenient, kernel.program().variables(), tracksBuffers);
    function = instrumentation == null ? kernel.function() : instrumentation.kernel();
    List<Function> functions = function.reachable();
    privateSize = layOut(functions, AddressSpace.PRIVATE);
    localSize = layOut(functions, AddressSpace.LOCAL);
    for (Function reached : functions) {
      interpreterBudget.addAndGet(reached.code().size() * COMPILE_COST_PER_INSTRUCTION);
    }
  }

  static PreparedKernel of(Launch launch, Settings settings) {
    Set<CheckKind> checks = settings.checks();
    Set<CheckKind> lenient =
        settings.spots().groups().isEmpty() ? Set.of() : settings.spots().kinds();
    boolean unset =
        checks.contains(CheckKind.UNINITIALIZED)
            && (launch.arguments().stream().anyMatch(PreparedKernel::lacksValues)
                || launch.svm().stream().anyMatch(svm -> svm.buffer().isUnset()));
    Kernel kernel = launch.kernel();
    return kernel.derived(
        List.of(checks, lenient, unset),
        PreparedKernel.class,
        () -> new PreparedKernel(kernel, checks, lenient, unset));
  }

  private static boolean lacksValues(Argument argument) {
    return switch (argument) {
      case Argument.Memory memory -> memory.buffer().isUnset();
      case Argument.ImageMemory memory -> memory.image().pixels().isUnset();
      default -> false;
    };
  }

  private long layOut(List<Function> functions, AddressSpace space) {
    long size = 0;
    int widest = Long.BYTES;
    for (Function owner : functions) {
      for (MemoryVariable variable : owner.memory()) {
        if (variable.space() == space) {
          size = LaunchMemory.align(size, variable.alignment());
          variables.add(LaunchMemory.allocationOf(variable, size, null));
          size += variable.size();
          widest = Math.max(widest, variable.alignment());
        }
      }
    }
    return LaunchMemory.align(size, widest);
  }

  /** The code that runs, instrumented where checks ask for it. */
  public Function function() {
    return function;
  }

  public @Nullable Instrumentation instrumentation() {
    return instrumentation;
  }

  /** The private and local variables. */
  public List<Allocation> variables() {
    return variables;
  }

  /** The bytes of one work-item's block. */
  public long privateSize() {
    return privateSize;
  }

  long localSize() {
    return localSize;
  }

  public synchronized LinkedCode linked() {
    if (linked == null) {
      linked = new StepLinker(function).link();
    }
    return linked;
  }

  /** How many more instructions to interpret before compiling would have been cheaper. */
  public long interpreterBudget() {
    return interpreterBudget.get();
  }

  public void chargeInterpreter(long instructions) {
    interpreterBudget.addAndGet(-instructions);
  }
}
