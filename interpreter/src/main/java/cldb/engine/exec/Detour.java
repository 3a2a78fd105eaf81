package cldb.engine.exec;

import cldb.engine.memory.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Where an access goes that lies outside its allocation, wholly or in part. The bytes that exist
 * are brought here, and after a write they are taken back, so the access itself needs no branch.
 */
public final class Detour {
  /** The most bytes that one load or store may have, which is the widest vector's size. */
  public static final int LONGEST_ACCESS = 128;

  private @Nullable Buffer room;
  private Overlap here = Overlap.NONE;
  private Overlap written = Overlap.NONE;

  Detour() {}

  /** Gives the address that stands in for the access. */
  long begin(Overlap inside, long size, boolean isWrite) {
    if (room == null) {
      room = Buffer.collected(LONGEST_ACCESS);
    }
    here = Overlap.whole(room.address(), size);
    here.copyFrom(inside);
    written = isWrite ? inside : Overlap.NONE;
    return room.address();
  }

  /** Hands on what was written here since the latest {@link #begin}, once. */
  void finishWrite() {
    if (written.size() > 0) {
      written.copyFrom(here);
      written = Overlap.NONE;
    }
  }
}
