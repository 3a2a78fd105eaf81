package cldb.engine.checks;

import cldb.engine.builtins.image.ImageBounds;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.engine.memory.RawMemory;
import java.lang.foreign.MemorySegment;

/** What the code of the race check calls. */
public final class RaceOperations {
  private RaceOperations() {}

  public static void begin(WorkItemContext item) {
    LaunchShadow.races(item).beginWorkItem(item);
  }

  public static void resume(WorkItemContext item, int flags) {
    LaunchShadow.races(item).resume(item, flags);
  }

  public static void resumeLane(WorkItemContext item, int flags) {
    LaunchShadow.races(item).resumeLane(item, flags);
  }

  public static void fence(WorkItemContext item, int flags, int hasGroupScope) {
    LaunchShadow.races(item).fence(item, flags, hasGroupScope != 0);
  }

  public static void access(
      WorkItemContext item, long pointer, long size, int site, int unchanged) {
    LaunchShadow.races(item).access(item, pointer, size, site, unchanged != 0);
  }

  /** Takes the arguments of the image operation, and then the site. */
  public static void writePixel(
      WorkItemContext item,
      long handle,
      int x,
      int y,
      int z,
      int r,
      int g,
      int b,
      int a,
      int site) {
    Allocation target = item.allocation(handle);
    Image image = target == null ? null : target.image();
    if (image == null || !ImageBounds.contains(image, x, y, z)) {
      return;
    }
    long offset = image.offsetOf(x, y, z);
    MemorySegment pixel = MemorySegment.ofArray(new byte[image.pixelSize()]);
    ImageFormat.of(image).write(pixel, 0, r, g, b, a);
    boolean unchanged =
        image.pixels().segment().asSlice(offset, pixel.byteSize()).mismatch(pixel) < 0;
    LaunchShadow.races(item).access(item, handle + offset, pixel.byteSize(), site, unchanged);
  }

  /** 1 if the cell of this size already holds the low bytes of {@code bits}, else 0. */
  public static int holds(WorkItemContext item, long pointer, int size, long bits) {
    long address = item.peek(pointer, size);
    if (address == WorkItemContext.NO_ADDRESS) {
      return 0;
    }
    boolean same =
        switch (size) {
          case Byte.BYTES -> RawMemory.getByte(address) == (byte) bits;
          case Short.BYTES -> RawMemory.getShort(address) == (short) bits;
          case Integer.BYTES -> RawMemory.getInt(address) == (int) bits;
          default -> RawMemory.getLong(address) == bits;
        };
    return same ? 1 : 0;
  }

  /** 1 if the two places hold the same bytes, else 0. */
  public static int sameBytes(WorkItemContext item, long first, long second, long size) {
    long a = item.peek(first, size);
    long b = item.peek(second, size);
    if (a == WorkItemContext.NO_ADDRESS || b == WorkItemContext.NO_ADDRESS) {
      return 0;
    }
    for (long i = 0; i < size; i++) {
      if (RawMemory.getByte(a + i) != RawMemory.getByte(b + i)) {
        return 0;
      }
    }
    return 1;
  }
}
