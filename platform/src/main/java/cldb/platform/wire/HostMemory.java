package cldb.platform.wire;

import java.lang.foreign.MemorySegment;

/**
 * The memory of a host process. Every method throws {@link HostGoneException} once the process has
 * ended, and {@link BadPointerException} for memory that the process itself could not touch.
 */
public interface HostMemory {
  /** Fills the segment from the host's memory. */
  void read(long address, MemorySegment into);

  /** Copies the segment to the host's memory. A small write may fail as late as the call's end. */
  void write(long address, MemorySegment from);

  /**
   * Stores the bytes in which {@code after} differs from {@code before}, and touches no others. The
   * memory must be one that cldb has allocated in the host.
   */
  void patch(long address, MemorySegment before, MemorySegment after);

  /** Waits until all writes have arrived, and fails if one did. */
  void confirmWrites();

  /** Allocates memory in the host, and returns 0 when there is none. */
  long allocate(long size, long alignment);

  /** Frees what {@link #allocate} gave. */
  void free(long address);
}
