package cldb.engine.exec;

import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Extent;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.SvmSpace;
import cldb.frontend.source.Plural;
import cldb.frontend.source.Span;
import cldb.frontend.types.AddressSpace;
import java.util.Optional;

/** Puts a faulty memory access into the source's terms. */
record BadAccess(LaunchMemory memory, long pointer, long size, boolean isWrite) {
  private static final int LONGEST_QUOTE = 80;

  /** A stray pointer has no allocation to name, so the source's words for the access stand in. */
  String explain(CheckKind kind, int alignment, Span place) {
    String written = place.text().replaceAll("\\s+", " ");
    Allocation target = memory.at(pointer);
    boolean isNameless = target == null || (target.isSvm() && !target.isDeclared());
    boolean quotes = isNameless && written.length() <= LONGEST_QUOTE;
    return explain(kind, alignment) + (quotes ? ", in '" + written + "'" : "");
  }

  String explain(CheckKind kind, int alignment) {
    Allocation allocation = memory.at(pointer);
    String verb = isWrite ? "write" : "read";
    if (allocation == null) {
      return verb + " of " + Plural.bytes(size) + " through " + strayPointer();
    }
    Extent extent = new Extent(allocation, allocation.offsetOf(pointer), size);
    String access =
        "%s %s %s (%s) ".formatted(verb, isWrite ? "to" : "of", extent.path(), extent.bytes());
    String whole = allocation.describe();
    return access
        + switch (kind) {
          case MISALIGNED -> "of " + whole + " is not aligned to " + Plural.bytes(alignment);
          case READ_ONLY -> "is not allowed: " + whole + " is " + restriction(allocation);
          default ->
              "is outside "
                  + whole
                  + ", which has "
                  + Plural.bytes(allocation.size())
                  + ElementLayout.explain(allocation);
        };
  }

  private String restriction(Allocation target) {
    if (!isWrite) {
      return "write-only";
    }
    return target.space() == AddressSpace.CONSTANT ? "constant" : "read-only";
  }

  private String strayPointer() {
    Optional<String> absent = memory.describeAbsent(pointer);
    if (absent.isPresent()) {
      return "a pointer into " + absent.get();
    }
    if (memory.strayKind(pointer) == CheckKind.NULL_POINTER) {
      return pointer == 0 ? "a null pointer" : "a null pointer plus " + Plural.bytes(pointer);
    }
    if (SvmSpace.isInWindow(pointer)) {
      return "the pointer 0x%x, whose shared virtual memory has been freed or was not passed to this launch"
          .formatted(pointer);
    }
    if (Pointers.isHostAddress(pointer)) {
      return "the pointer 0x%x, which points to no memory of this launch and may be a plain host address; kernels can follow only those from clSVMAlloc"
          .formatted(pointer);
    }
    return Pointers.id(pointer) == Pointers.id(Pointers.POISON)
        ? "a pointer that arithmetic has moved far outside its memory"
        : "the pointer 0x"
            + Long.toHexString(pointer)
            + ", which points to no memory of this launch";
  }
}
