package cldb.dap;

import cldb.debugger.Value;
import java.util.List;
import java.util.stream.LongStream;

/** Consecutive elements of a value. More than fit into a response are listed as smaller ranges. */
record ElementRange(Value whole, long first, long count) {
  /** The most elements in one response. */
  private static final int MAX_LISTED = 10_000;

  private static final int MAX_PARTS = 100;

  static ElementRange of(Value value) {
    return new ElementRange(value, 0, value.elementCount());
  }

  /** The page that a request asks for, where a length of 0 means all the rest. */
  ElementRange page(long start, long length) {
    long rest = Math.max(0, count - start);
    return new ElementRange(whole, first + start, length > 0 ? Math.min(length, rest) : rest);
  }

  boolean fitsOneResponse() {
    return count <= MAX_LISTED;
  }

  List<Value> elements() {
    return whole.elements(first, Math.toIntExact(count));
  }

  List<ElementRange> parts() {
    long size = partSize();
    return LongStream.range(0, Math.ceilDiv(count, size))
        .mapToObj(part -> page(part * size, size))
        .toList();
  }

  String name() {
    return "[" + first + ".." + (first + count - 1) + "]";
  }

  private long partSize() {
    long size = MAX_PARTS;
    while (count > size * MAX_PARTS) {
      size *= MAX_PARTS;
    }
    return size;
  }
}
