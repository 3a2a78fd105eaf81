package cldb.engine.replay;

import cldb.engine.LaunchOutput;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Monitor;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.memory.Allocation;
import cldb.engine.run.Cores;
import cldb.engine.sharing.Sharing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The compiled code of one {@link Player}. The runner that ran last is kept for as long as the
 * hooks and the watched memory stay the same. After a defect in compiled code there is none at all,
 * and the launch goes on in the interpreter.
 */
final class CompiledTier implements AutoCloseable {
  private final BoundLaunch launch;
  private final LaunchOutput output;
  private final Monitor monitor;
  private final Map<Variant, Sharing> sharings = new HashMap<>();
  private List<Allocation> watched = List.of();
  private @Nullable Warm warm;
  private boolean givenUp;

  private record Warm(Probes probes, GroupRunner runner) {}

  CompiledTier(BoundLaunch launch, LaunchOutput output, Monitor monitor) {
    this.launch = launch;
    this.output = output;
    this.monitor = monitor;
  }

  /** Empty if the kernel has to be interpreted. */
  Optional<CompiledKernel> kernel(Variant variant) {
    return givenUp
        ? Optional.empty()
        : CompiledKernel.of(launch, variant.tracking(sharing(variant).trackedSlots()), output)
            .map(sharing(variant)::informing);
  }

  boolean awaitsVectors(Variant variant) {
    return kernel(variant).filter(code -> code.awaitsVectors(launch)).isPresent();
  }

  /** How the groups may affect each other, or the variant's hooks. */
  Sharing sharing(Variant variant) {
    if (Cores.forLaunch(launch) == 1 || launch.range().groupCount() == 1) {
      return Sharing.NONE;
    }
    return sharings.computeIfAbsent(variant, _ -> Sharing.of(launch, variant.hooks()));
  }

  /** Runs groups with these probes' hooks. Absent if the kernel has to be interpreted. */
  @Nullable GroupRunner runner(Probes probes) {
    if (warm != null && warm.probes.variant().equals(probes.variant())) {
      warm = new Warm(probes, warm.runner);
    } else {
      dropRunner();
      kernel(probes.variant())
          .ifPresent(kernel -> warm = new Warm(probes, kernel.runner(launch, monitor)));
    }
    return warm == null ? null : warm.runner;
  }

  /** The probes of the code that ran last, which count the same hits as any others. */
  Probes warmProbes(Probes otherwise) {
    return warm == null ? otherwise : warm.probes;
  }

  void watch(List<Allocation> allocations) {
    if (!allocations.equals(watched)) {
      watched = allocations;
      launch.memory().watch(allocations);
      dropRunner();
    }
  }

  void giveUp(Throwable defect) {
    givenUp = true;
    dropRunner();
    CompiledKernel.reportDefect("running", launch, defect, output);
  }

  void dropRunner() {
    if (warm != null) {
      warm.runner.close();
      warm = null;
    }
  }

  @Override
  public void close() {
    dropRunner();
  }
}
