package cldb.platform.system;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The few POSIX calls that Java lacks. Each is linked when it is first used, which takes a while.
 */
final class Libc {
  /** More than any system's {@code struct sigaction}, whose fields are of no interest here. */
  private static final int SIGACTION_BYTES = 512;

  private static final MemorySegment SIG_IGN = MemorySegment.ofAddress(1);
  private static final Map<String, MethodHandle> LINKED = new ConcurrentHashMap<>();

  private Libc() {}

  /** Follows every launch, for which {@link #call} is too slow. */
  private static final class Flush {
    static final MethodHandle FUNCTION =
        link("fflush", JAVA_INT, new Object[] {MemorySegment.NULL});
  }

  /** One shape serves several functions, since each new one delays a host's start. */
  private static final class Words {
    @SuppressWarnings("restricted")
    static final MethodHandle CALLER =
        Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG));
  }

  /** Calls a function of up to three integers or pointers, which ignores those that it lacks. */
  static int callWithWords(String name, long first, long second, long third) {
    MemorySegment function = Linker.nativeLinker().defaultLookup().findOrThrow(name);
    try {
      return (int) Words.CALLER.invokeExact(function, first, second, third);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + name, e);
    }
  }

  /** Makes a descriptor append to a file, and returns a new one for where it led before. */
  static int redirect(int descriptor, Path file) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      var stream =
          (MemorySegment)
              call("fopen", ADDRESS, arena.allocateFrom(file.toString()), arena.allocateFrom("a"));
      int saved = (int) call("dup", JAVA_INT, descriptor);
      if (stream.address() == 0
          || saved < 0
          || (int) call("dup2", JAVA_INT, call("fileno", JAVA_INT, stream), descriptor) < 0) {
        throw new IOException("cannot redirect descriptor " + descriptor + " to " + file);
      }
      return saved;
    }
  }

  /** Makes {@code descriptor} lead where {@code other} does, until the result is run. */
  static Runnable lend(int other, int descriptor) {
    int saved = (int) call("dup", JAVA_INT, descriptor);
    call("dup2", JAVA_INT, other, descriptor);
    return () -> {
      call("dup2", JAVA_INT, saved, descriptor);
      call("close", JAVA_INT, saved);
    };
  }

  static void flushStreams() {
    try {
      int _ = (int) Flush.FUNCTION.invokeExact(MemorySegment.NULL);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call fflush", e);
    }
  }

  static void sendSignal(int signal, long pid) {
    call("kill", JAVA_INT, (int) pid, signal);
  }

  static void ignoreSignal(int signal) {
    call("signal", ADDRESS, signal, SIG_IGN);
  }

  /** Ends the process without the exit handlers that even {@link Runtime#halt} runs. */
  static void exitAtOnce() {
    call("_exit", JAVA_INT, 0);
  }

  static void writeAll(int descriptor, byte[] bytes, int offset, int length) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment rest = arena.allocate(length);
      MemorySegment.copy(bytes, offset, rest, JAVA_BYTE, 0, length);
      while (rest.byteSize() > 0) {
        long written = (long) call("write", JAVA_LONG, descriptor, rest, rest.byteSize());
        if (written < 0) {
          throw new IOException("standard output is closed");
        }
        rest = rest.asSlice(written);
      }
    }
  }

  /** Returns what puts a signal's present handler back. */
  static Runnable saveSignalAction(int signal) {
    MemorySegment action = Arena.ofAuto().allocate(SIGACTION_BYTES, Long.BYTES);
    call("sigaction", JAVA_INT, signal, MemorySegment.NULL, action);
    return () -> call("sigaction", JAVA_INT, signal, action, MemorySegment.NULL);
  }

  private static Object call(String name, MemoryLayout result, Object... arguments) {
    MethodHandle function = LINKED.computeIfAbsent(name, _ -> link(name, result, arguments));
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + name, e);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(String name, MemoryLayout result, Object[] arguments) {
    var parameters = new MemoryLayout[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      parameters[i] =
          switch (arguments[i]) {
            case Integer _ -> JAVA_INT;
            case Long _ -> JAVA_LONG;
            default -> ADDRESS;
          };
    }
    Linker linker = Linker.nativeLinker();
    MemorySegment address = linker.defaultLookup().findOrThrow(name);
    return linker.downcallHandle(address, FunctionDescriptor.of(result, parameters));
  }
}
