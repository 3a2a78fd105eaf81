package cldb.engine.jit.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import cldb.engine.memory.MemoryBlock;
import cldb.engine.memory.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Optional;

/**
 * Machine code in pages of its own, which are never writable and executable at once. They are given
 * back when nothing refers to the code any more.
 */
public final class NativeCode {
  public static final boolean IS_WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  /** Serves for the system's functions too, which ignore the arguments that they do not have. */
  private static final MethodHandle BRIEF_CALL = link(Linker.Option.critical(false));

  /** Linking takes a while, and few kernels need this one. */
  private static final class Lasting {
    static final MethodHandle CALL = link();
  }

  @SuppressWarnings("restricted")
  private static final SymbolLookup SYSTEM =
      IS_WINDOWS
          ? SymbolLookup.libraryLookup("kernel32", Arena.global())
          : Linker.nativeLinker().defaultLookup();

  private static final int PROT_READ_WRITE = 3;
  private static final int PROT_READ_EXECUTE = 5;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final int MEM_COMMIT_RESERVE = 0x3000;
  private static final int MEM_RELEASE = 0x8000;
  private static final int PAGE_READWRITE = 4;
  private static final int PAGE_EXECUTE_READ = 0x20;
  private static final Cleaner CLEANER = Cleaner.create();

  private final MemorySegment entry;

  private NativeCode(long entry) {
    this.entry = MemorySegment.ofAddress(entry);
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(Linker.Option... options) {
    return Linker.nativeLinker()
        .downcallHandle(
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
            options);
  }

  /** Empty if the system refuses. */
  public static Optional<NativeCode> load(byte[] bytes, int entry) {
    long size = bytes.length;
    long pages =
        IS_WINDOWS
            ? system("VirtualAlloc", 0, size, MEM_COMMIT_RESERVE, PAGE_READWRITE)
            : system("mmap", 0, size, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS);
    if (pages <= 0) {
      return Optional.empty();
    }
    NativeCode code = new NativeCode(pages + entry);
    CLEANER.register(
        code,
        () ->
            system(
                IS_WINDOWS ? "VirtualFree" : "munmap",
                pages,
                IS_WINDOWS ? 0 : size,
                MEM_RELEASE,
                0));
    RawMemory.putBytes(pages, bytes);
    return makeExecutable(pages, size) ? Optional.of(code) : Optional.empty();
  }

  private static boolean makeExecutable(long pages, long size) {
    if (!IS_WINDOWS) {
      return (int) system("mprotect", pages, size, PROT_READ_EXECUTE, 0) == 0;
    }
    try (MemoryBlock before = new MemoryBlock(Integer.BYTES)) {
      return (int) system("VirtualProtect", pages, size, PAGE_EXECUTE_READ, before.address()) != 0;
    }
  }

  long entry() {
    return entry.address();
  }

  /** Runs it with the address of some memory as its one argument. */
  void run(long argument) {
    try {
      long _ = (long) Lasting.CALL.invokeExact(entry, argument, 0L, 0L, 0L, 0L, 0L);
    } catch (Throwable e) {
      throw failure(e);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** The same at less cost, but the JVM cannot stop this thread meanwhile. */
  public void runBriefly(long argument) {
    try {
      call(entry, argument, 0, 0, 0);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private static long system(String name, long first, long second, long third, long fourth) {
    return call(SYSTEM.findOrThrow(name), first, second, third, fourth);
  }

  /** The last two arguments tell {@code mmap} that there is no file. */
  private static long call(
      MemorySegment function, long first, long second, long third, long fourth) {
    try {
      return (long) BRIEF_CALL.invokeExact(function, first, second, third, fourth, -1L, 0L);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  private static RuntimeException failure(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return new IllegalStateException("cannot call native code", e);
  }
}
