package cldb.engine.memory;

/**
 * Shared virtual memory that a launch may reach. Pointers into it are the host's own addresses.
 *
 * @param name such as {@code svm#2}
 * @param address where the host has it, aligned as a buffer is
 */
public record SvmAllocation(String name, long address, Buffer buffer, Access access) {
  /** The address behind its last byte. */
  public long end() {
    return address + buffer.size();
  }

  /** Whether the pointer leads into it, or just behind it. */
  public boolean holds(long pointer) {
    return pointer >= address && pointer <= end();
  }
}
