package cldb.engine.jit;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import java.util.function.Function;

/** A kernel as a JVM class. */
public final class CompiledKernel {
  public static CompiledKernel of(BoundLaunch launch, Variant variant) {
    return new CompiledKernel();
  }

  public Function<Monitor, GroupRunner> runners(BoundLaunch launch) {
    return monitor -> new InterpretedGroup(launch, monitor);
  }
}
