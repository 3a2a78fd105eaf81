package cldb.platform.api;

import cldb.engine.memory.SvmSpace;
import cldb.platform.executor.Region;
import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClMemory;
import cldb.platform.spec.ErrorCode;
import org.jspecify.annotations.Nullable;

/** The bytes of an SVM allocation that a pointer and a size stand for. */
record SvmPart(ClMemory memory, Region region) {
  /** As in "svm#2 + 64". */
  static String spell(ClMemory memory, long address) {
    long offset = address - memory.svmAddress();
    return memory + (offset == 0 ? "" : " + " + offset);
  }

  /** So many bytes behind a pointer that must lead into shared virtual memory. */
  static SvmPart at(ClContext context, String name, long address, long size) {
    ClMemory memory = context.svm().find(address);
    if (memory == null) {
      throw ErrorCode.INVALID_VALUE.because(name + " is " + context.svm().describeStray(address));
    }
    return inside(memory, address, Region.linear(0, size));
  }

  /**
   * For a pointer that may lead anywhere in the host: its bytes if they are coarse-grained SVM
   * whose newest contents the engine has, or null if the host's own memory is to be used.
   */
  static @Nullable SvmPart awayFromHost(ClContext context, long address, Region hostRegion) {
    SvmPart part = coarseGrained(context, address, hostRegion);
    if (part == null) {
      return null;
    }
    long start = part.region.start();
    return part.memory.mappings().hasWriterOver(start, start + part.region.span()) ? null : part;
  }

  /** For such a pointer: its bytes if they are coarse-grained SVM, mapped or not, or else null. */
  static @Nullable SvmPart coarseGrained(ClContext context, long address, Region hostRegion) {
    ClMemory memory = context.svm().find(address);
    if (memory == null) {
      if (SvmSpace.isInWindow(address)) {
        throw ErrorCode.INVALID_VALUE.because(
            "the pointer is " + context.svm().describeStray(address));
      }
      return null;
    }
    SvmPart part = inside(memory, address, hostRegion);
    return memory.backing() == null ? part : null;
  }

  private static SvmPart inside(ClMemory memory, long address, Region fromPointer) {
    return new SvmPart(
        memory, BufferCommands.inside(memory, fromPointer.shifted(address - memory.svmAddress())));
  }
}
