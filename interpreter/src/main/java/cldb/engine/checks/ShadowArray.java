package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.RawMemory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Journaled longs, zero at first, that take memory only in the pages that have been written. */
final class ShadowArray {
  private static final int PAGE_BITS = 12;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  private final ShadowMemory memory;
  private @Nullable Buffer[] pages = new Buffer[0];
  private long[] addresses = new long[0];

  ShadowArray(ShadowMemory memory) {
    this.memory = memory;
  }

  boolean isUntouched() {
    return addresses.length == 0;
  }

  long get(long index) {
    long page = index >>> PAGE_BITS;
    long address = page < addresses.length ? addresses[(int) page] : 0;
    return address == 0 ? 0 : RawMemory.getLong(address + (index & PAGE_MASK) * Long.BYTES);
  }

  void set(WorkItemContext item, long index, long value) {
    int number = (int) (index >>> PAGE_BITS);
    Buffer page = number < pages.length ? pages[number] : null;
    if (page == null) {
      page = addPage(number);
    }
    long offset = (index & PAGE_MASK) * Long.BYTES;
    memory.journal(item, page, offset, Long.BYTES);
    RawMemory.putLong(addresses[number] + offset, value);
  }

  /** Sets the element if that makes it larger. */
  void raise(WorkItemContext item, long index, long value) {
    if (value > get(index)) {
      set(item, index, value);
    }
  }

  private Buffer addPage(int number) {
    if (number >= pages.length) {
      pages = Arrays.copyOf(pages, Math.max(number + 1, pages.length * 2));
      addresses = Arrays.copyOf(addresses, pages.length);
    }
    Buffer page = memory.allocate(Long.BYTES << PAGE_BITS);
    pages[number] = page;
    addresses[number] = page.address();
    return page;
  }
}
