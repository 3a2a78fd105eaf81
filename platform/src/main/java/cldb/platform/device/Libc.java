package cldb.platform.device;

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

/** The few POSIX calls on file descriptors that Java lacks. */
@SuppressWarnings("restricted")
final class Libc {
  private final MethodHandle dup = function("dup", JAVA_INT, JAVA_INT);
  private final MethodHandle dup2 = function("dup2", JAVA_INT, JAVA_INT, JAVA_INT);
  private final MethodHandle fopen = function("fopen", ADDRESS, ADDRESS, ADDRESS);
  private final MethodHandle fileno = function("fileno", JAVA_INT, ADDRESS);
  private final MethodHandle fflush = function("fflush", JAVA_INT, ADDRESS);
  private final MethodHandle write = function("write", JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);

  /** Makes a descriptor append to a file, and returns a new one for where it led before. */
  int redirect(int descriptor, Path file) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      var stream =
          (MemorySegment) call(fopen, arena.allocateFrom(file.toString()), arena.allocateFrom("a"));
      int saved = (int) call(dup, descriptor);
      if (stream.address() == 0
          || saved < 0
          || (int) call(dup2, call(fileno, stream), descriptor) < 0) {
        throw new IOException("cannot redirect descriptor " + descriptor + " to " + file);
      }
      return saved;
    }
  }

  void flushStreams() throws IOException {
    call(fflush, MemorySegment.NULL);
  }

  void writeAll(int descriptor, byte[] bytes, int offset, int length) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment rest = arena.allocate(length);
      MemorySegment.copy(bytes, offset, rest, JAVA_BYTE, 0, length);
      while (rest.byteSize() > 0) {
        long written = (long) call(write, descriptor, rest, rest.byteSize());
        if (written < 0) {
          throw new IOException("standard output is closed");
        }
        rest = rest.asSlice(written);
      }
    }
  }

  private static Object call(MethodHandle function, Object... arguments) throws IOException {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IOException(e);
    }
  }

  private static MethodHandle function(
      String name, MemoryLayout result, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    MemorySegment address =
        linker
            .defaultLookup()
            .find(name)
            .orElseThrow(
                () -> Devices.unavailable("an editor can use real devices on POSIX systems only"));
    return linker.downcallHandle(address, FunctionDescriptor.of(result, parameters));
  }
}
