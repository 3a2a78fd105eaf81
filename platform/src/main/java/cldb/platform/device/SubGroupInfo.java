package cldb.platform.device;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import cldb.platform.system.OperatingSystem;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import org.jocl.CL;
import org.jocl.cl_kernel;

/** Calls {@code clGetKernelSubGroupInfo}, which came after the OpenCL 2.0 that JOCL knows. */
final class SubGroupInfo {
  /** Handles and pointers go as 64-bit words. */
  private static final FunctionDescriptor SIGNATURE =
      FunctionDescriptor.of(
          JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
          JAVA_LONG);

  private SubGroupInfo() {}

  static long[] ask(
      InstalledDevice device, cl_kernel kernel, int parameter, long[] input, int values) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment given =
          input.length == 0 ? MemorySegment.NULL : arena.allocateFrom(JAVA_LONG, input);
      MemorySegment answer = arena.allocate(JAVA_LONG, values);
      Object[] arguments = {
        kernel.getNativePointer(),
        device.id().getNativePointer(),
        parameter,
        given.byteSize(),
        given.address(),
        answer.byteSize(),
        answer.address(),
        0L
      };
      device.check(call(arena, arguments), "describe a kernel's sub-groups");
      return answer.toArray(JAVA_LONG);
    }
  }

  @SuppressWarnings("restricted")
  private static int call(Arena arena, Object[] arguments) {
    MemorySegment address =
        SymbolLookup.libraryLookup(OperatingSystem.CURRENT.devices().loader(), arena)
            .find("clGetKernelSubGroupInfo")
            .orElse(null);
    if (address == null) {
      return CL.CL_INVALID_OPERATION;
    }
    MethodHandle function = Linker.nativeLinker().downcallHandle(address, SIGNATURE);
    try {
      return (int) function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call clGetKernelSubGroupInfo", e);
    }
  }
}
