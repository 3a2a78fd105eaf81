package cldb.platform.history;

import static cldb.platform.history.BlockStore.BLOCK_BYTES;

import cldb.platform.history.BlockStore.Block;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A copy of some bytes. It shares the blocks that an earlier copy has too, and stores no zeros. */
final class SavedBytes {
  private static final MemorySegment ZEROS = MemorySegment.ofArray(new byte[BLOCK_BYTES]);

  private final long size;
  private final @Nullable Block[] blocks;
  private int users = 1;

  /** So many zeros. */
  SavedBytes(long size) {
    this.size = size;
    this.blocks = new Block[(int) Math.ceilDiv(size, BLOCK_BYTES)];
  }

  static SavedBytes of(MemorySegment bytes, BlockStore store) {
    return new SavedBytes(bytes.byteSize())
        .changedTo(bytes, new Stretch(0, bytes.byteSize()), store);
  }

  /** A copy of bytes that are the same as these outside a stretch. */
  SavedBytes changedTo(MemorySegment bytes, Stretch changed, BlockStore store) {
    var next = new SavedBytes(size);
    try {
      for (int i = 0; i < blocks.length; i++) {
        MemorySegment now = slice(bytes, i);
        long start = (long) i * BLOCK_BYTES;
        if (!changed.overlaps(start, now.byteSize()) || now.mismatch(block(i)) < 0) {
          next.blocks[i] = blocks[i] == null ? null : blocks[i].retain();
        } else if (now.mismatch(ZEROS.asSlice(0, now.byteSize())) >= 0) {
          next.blocks[i] = store.keep(now);
        }
      }
      return next;
    } catch (RuntimeException e) {
      next.release();
      throw e;
    }
  }

  /** Leaves alone what is right already, so that zeros which nobody has touched take no memory. */
  void restoreTo(MemorySegment bytes) {
    for (int i = 0; i < blocks.length; i++) {
      MemorySegment wanted = block(i);
      MemorySegment now = slice(bytes, i);
      if (now.mismatch(wanted) >= 0) {
        now.copyFrom(wanted);
      }
    }
  }

  long size() {
    return size;
  }

  SavedBytes retain() {
    users++;
    return this;
  }

  void release() {
    if (--users == 0) {
      for (Block block : blocks) {
        if (block != null) {
          block.release();
        }
      }
    }
  }

  private MemorySegment block(int index) {
    Block block = blocks[index];
    return block == null ? ZEROS.asSlice(0, sizeOf(index)) : block.bytes();
  }

  private MemorySegment slice(MemorySegment bytes, int index) {
    return bytes.asSlice((long) index * BLOCK_BYTES, sizeOf(index));
  }

  private long sizeOf(int index) {
    return Math.min(BLOCK_BYTES, size - (long) index * BLOCK_BYTES);
  }
}
