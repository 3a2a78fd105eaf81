package cldb.engine.jit;

import cldb.engine.CompileClock;
import cldb.engine.LaunchOutput;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Monitor;
import cldb.engine.jit.x86.Processor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** A kernel as JVM classes, for launches of one shape. */
public final class CompiledKernel {
  /**
   * Covers a host's few local sizes and the breakpoints that a user goes back and forth between.
   */
  private static final int SHAPES_KEPT = 16;

  private final Vectorizer vectorizer;
  private final boolean keepsItemsApart;

  /** The least recently used first. */
  private static final class Cache {
    final LinkedHashMap<Shape, Optional<CompiledKernel>> byShape =
        new LinkedHashMap<>(4, 0.75f, true);
  }

  private CompiledKernel(Vectorizer vectorizer, boolean keepsItemsApart) {
    this.vectorizer = vectorizer;
    this.keepsItemsApart = keepsItemsApart;
  }

  /**
   * Compiles unless that has been done. Empty for a kernel that cannot be compiled, as when it is
   * too large; it is then interpreted.
   */
  public static Optional<CompiledKernel> of(
      BoundLaunch launch, Variant variant, LaunchOutput output) {
    List<?> key = List.of(Cache.class, launch.kernel());
    Cache cache = launch.launch().kernel().derived(key, Cache.class, Cache::new);
    synchronized (cache) {
      Optional<CompiledKernel> compiled =
          cache.byShape.computeIfAbsent(
              Shape.of(launch, variant), shape -> compile(launch, shape, output));
      if (cache.byShape.size() > SHAPES_KEPT) {
        cache.byShape.pollFirstEntry();
      }
      return compiled;
    }
  }

  private static Optional<CompiledKernel> compile(
      BoundLaunch launch, Shape shape, LaunchOutput output) {
    long start = System.nanoTime();
    try {
      KernelCompilation compilation = new KernelCompilation(launch, shape, false);

      return Optional.of(
          new CompiledKernel(new Vectorizer(compilation.compile(), compilation), false));
    } catch (KernelCompilation.TooLarge | StackOverflowError | OutOfMemoryError _) {
      return Optional.empty();
    } catch (RuntimeException | LinkageError defect) {
      if (launch.tier().insistsOnCompiling()) {
        throw defect;
      }
      reportDefect("compiling", launch, defect, output);
      return Optional.empty();
    } finally {
      CompileClock.addSince(start);
    }
  }

  /** Links the calls of native code, which the first long launch would otherwise wait for. */
  public static void warmUp() {
    boolean _ = Processor.isFit();
  }

  /** Tells the user why the interpreter takes over from this tier. */
  public static void reportDefect(
      String doing, BoundLaunch launch, Throwable defect, LaunchOutput output) {
    String what = doing + " kernel '" + launch.launch().kernel().name() + "' in the JVM tier";
    output.notice(output.describeDefect(what, defect) + "; the slower interpreter takes over");
  }

  /**
   * For a launch whose work-items are known never to meet in a buffer, so that vector code need not
   * test its lanes for that.
   */
  public CompiledKernel withItemsApart() {
    return new CompiledKernel(vectorizer, true);
  }

  /** Whether vector code is still to be tried for such a launch, once it has run for a while. */
  public boolean awaitsVectors(BoundLaunch launch) {
    return vectorizer.isPending(launch, keepsItemsApart);
  }

  /** For one thread. It reads the launch's journal and watchpoints now, and not again. */
  public GroupRunner runner(BoundLaunch launch, Monitor monitor) {
    return vectorizer.runner(launch, keepsItemsApart, monitor);
  }
}
