package cldb.platform.objects;

import cldb.platform.wire.HostMemory;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32C;

/**
 * The host's side of a coarse-grained allocation, which must not change between maps. A digest of
 * its start tells when it has. Safe for many threads, and holds no lock while it asks the host.
 */
final class SvmPages {
  private static final int SEARCHED_BYTES = 4096;

  private final long address;
  private final int size;

  /** The maps that were enqueued, and the unmaps that have run. */
  private long maps;

  private long unmaps;

  /** The count of maps for which the digest holds; -1 if the host's bytes were never known. */
  private long digested;

  private int digest;
  private boolean wasSearched;

  SvmPages(long address, long size, boolean beginsAsZeros) {
    this.address = address;
    this.size = (int) Math.min(size, SEARCHED_BYTES);
    digested = beginsAsZeros ? 0 : -1;
    digest = digestOf(new byte[this.size]);
  }

  synchronized void mapEnqueued() {
    maps++;
  }

  void unmapped(HostMemory host) {
    long ended;
    synchronized (this) {
      ended = ++unmaps;
      if (ended != maps) {
        return;
      }
    }
    int now = digestIn(host);
    synchronized (this) {
      if (ended == maps) {
        digested = ended;
        digest = now;
        wasSearched = false;
      }
    }
  }

  /**
   * Whether the host has written with no map since this was last asked.
   *
   * @param again whether to look even if that has been done since the latest unmap
   */
  boolean takeUnmappedWrite(HostMemory host, boolean again) {
    long before;
    synchronized (this) {
      if (digested != maps || (wasSearched && !again)) {
        return false;
      }
      wasSearched = true;
      before = maps;
    }
    int now = digestIn(host);
    synchronized (this) {
      if (before != maps || now == digest) {
        return false;
      }
      digest = now;
      return true;
    }
  }

  private int digestIn(HostMemory host) {
    byte[] start = new byte[size];
    host.read(address, MemorySegment.ofArray(start));
    return digestOf(start);
  }

  private static int digestOf(byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes);
    return (int) sum.getValue();
  }
}
