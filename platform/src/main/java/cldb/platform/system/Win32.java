package cldb.platform.system;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A library of Windows. On x64 each integer or pointer argument takes one word and the caller
 * clears them away, so a single signature calls every function. That is worth having, since linking
 * one takes tens of milliseconds.
 */
@SuppressWarnings("restricted")
final class Win32 {
  static final Win32 KERNEL = new Win32("kernel32.dll");
  static final long INVALID_HANDLE = -1;
  static final int INFINITE = -1;

  private static final int WORDS = 10;
  private static final int MESSAGE_FROM_SYSTEM_AS_IT_IS = 0x1200;
  private static final int MAX_MESSAGE_CHARACTERS = 1024;
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, Collections.nCopies(WORDS, JAVA_LONG).toArray(new MemoryLayout[0])),
              Linker.Option.captureCallState("GetLastError"));
  private static final MemoryLayout STATE_LAYOUT = Linker.Option.captureStateLayout();
  private static final long LAST_ERROR =
      STATE_LAYOUT.byteOffset(MemoryLayout.PathElement.groupElement("GetLastError"));
  private static final ThreadLocal<MemorySegment> STATE =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(STATE_LAYOUT));

  private final SymbolLookup library;
  private final Map<String, MemorySegment> functions = new ConcurrentHashMap<>();

  /** Loads one of the system's own libraries, and no other file of that name. */
  Win32(String name) {
    library = SymbolLookup.libraryLookup(systemFile(name).toString(), Arena.global());
  }

  static Path systemFile(String name) {
    return Path.of(
        Objects.requireNonNullElse(System.getenv("SystemRoot"), "C:\\Windows"), "System32", name);
  }

  /** Calls a function that gives a handle or a pointer. Strings go as UTF-16. */
  long pointer(String function, Object... arguments) {
    MemorySegment address = functions.computeIfAbsent(function, library::findOrThrow);
    long[] w = new long[WORDS];
    try (Arena arena = Arena.ofConfined()) {
      for (int i = 0; i < arguments.length; i++) {
        w[i] =
            switch (arguments[i]) {
              case Number number -> number.longValue();
              case MemorySegment memory -> memory.address();
              default -> arena.allocateFrom(arguments[i].toString(), UTF_16LE).address();
            };
      }
      return (long)
          CALL.invokeExact(
              address, STATE.get(), w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9]);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + function, e);
    } finally {
      Reference.reachabilityFence(arguments);
    }
  }

  /** Calls a function that gives a {@code BOOL} or a {@code DWORD}. */
  int call(String function, Object... arguments) {
    return (int) pointer(function, arguments);
  }

  /** Calls a function that gives false when it fails. */
  void require(String function, Object... arguments) throws IOException {
    if (call(function, arguments) == 0) {
      throw failure();
    }
  }

  /** Calls a function that opens a handle. */
  long open(String function, Object... arguments) throws IOException {
    long handle = pointer(function, arguments);
    if (handle == 0 || handle == INVALID_HANDLE) {
      throw failure();
    }
    return handle;
  }

  static void close(long handle) {
    KERNEL.call("CloseHandle", handle);
  }

  /** The error code of this thread's last call. */
  static int lastError() {
    return STATE.get().get(JAVA_INT, LAST_ERROR);
  }

  /** That error, in the system's words. */
  static IOException failure() {
    int code = lastError();
    MemorySegment text = Arena.ofAuto().allocate(2 * MAX_MESSAGE_CHARACTERS, 2);
    KERNEL.call(
        "FormatMessageW",
        MESSAGE_FROM_SYSTEM_AS_IT_IS,
        0,
        code,
        0,
        text,
        MAX_MESSAGE_CHARACTERS,
        0);
    String message =
        text.getString(0, UTF_16LE).strip().replace("%1", "it").replaceFirst("\\.$", "");
    return new IOException(message.isEmpty() ? "error " + code + " of Windows" : message);
  }

  /** Zeroed memory for a structure of so many 64-bit words. */
  static MemorySegment words(int count) {
    return Arena.ofAuto().allocate(JAVA_LONG, count);
  }

  /** The string that a function has left at an address. */
  static String textAt(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0, UTF_16LE);
  }
}
