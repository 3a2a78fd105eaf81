package cldb.fuzz;

import cldb.engine.memory.ResourceException;
import com.code_intelligence.jazzer.api.HookType;
import com.code_intelligence.jazzer.api.MethodHook;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What Jazzer puts into the product's calls of two of its own methods. */
public final class Hooks {
  /** Filling the gigabytes that an input may rightly ask for would look like a hang. */
  static final long MACHINE_BYTES = 1 << 16;

  private static final AtomicReference<@Nullable Throwable> SURVIVED = new AtomicReference<>();

  private Hooks() {}

  /** Makes the machine small. */
  @MethodHook(
      type = HookType.BEFORE,
      targetClassName = "cldb.engine.memory.MachineMemory",
      targetMethod = "take")
  public static void limitMemory(MethodHandle method, Object self, Object[] arguments, int site) {
    if ((long) arguments[0] > MACHINE_BYTES) {
      throw new ResourceException("there is not enough memory while fuzzing");
    }
  }

  /** Keeps a failure that the product would log and survive. */
  @MethodHook(
      type = HookType.REPLACE,
      targetClassName = "cldb.platform.report.InternalErrors",
      targetMethod = "describe")
  public static String keepFailure(MethodHandle method, Object self, Object[] arguments, int site) {
    survived((Throwable) arguments[1]);
    return "internal error";
  }

  static void survived(Throwable failure) {
    SURVIVED.compareAndSet(null, failure);
  }

  /** The first failure since the last call, on any thread. */
  static @Nullable Throwable takeFailure() {
    return SURVIVED.getAndSet(null);
  }
}
