package cldb.platform.hazards;

import cldb.engine.memory.ByteRanges;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.HostGoneException;
import cldb.platform.wire.HostMemory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** A copy of some of a host's memory, by which to tell later whether the host has changed it. */
final class HostBytes {
  static final HostBytes NONE = new HostBytes();

  /** Of more bytes than the limit, so many pieces are taken: at both ends, and evenly between. */
  private static final int PIECES = 4;

  private final Map<Long, byte[]> byAddress = new TreeMap<>();

  private HostBytes() {}

  /** Takes what lies from the first of these addresses to the last, or samples of it. */
  static HostBytes of(HostMemory host, ByteRanges addresses, int limit) {
    if (addresses.isEmpty()) {
      return NONE;
    }
    var copy = new HostBytes();
    long start = addresses.start(0);
    long span = addresses.end(addresses.runs() - 1) - start;
    int pieces = span <= limit ? 1 : PIECES;
    int size = (int) Math.min(span, limit / pieces);
    try {
      for (int piece = 0; piece < pieces; piece++) {
        long address = start + (span - size) * piece / Math.max(1, pieces - 1);
        copy.byAddress.put(address, read(host, address, size));
      }
      return copy;
    } catch (BadPointerException | HostGoneException _) {
      // The command will fail, and say why.
      return NONE;
    }
  }

  long size() {
    return byAddress.values().stream().mapToLong(bytes -> bytes.length).sum();
  }

  /** The first of these addresses at which the host has another byte now, or none any more. */
  OptionalLong firstChange(HostMemory host, ByteRanges addresses) {
    for (Map.Entry<Long, byte[]> piece : byAddress.entrySet()) {
      long address = piece.getKey();
      byte[] before = piece.getValue();
      ByteRanges wanted = addresses.within(ByteRanges.of(address, address + before.length));
      try {
        byte[] now = wanted.isEmpty() ? before : read(host, address, before.length);
        for (int run = 0; run < wanted.runs(); run++) {
          int from = (int) (wanted.start(run) - address);
          int to = (int) (wanted.end(run) - address);
          int found = Arrays.mismatch(before, from, to, now, from, to);
          if (found >= 0) {
            return OptionalLong.of(wanted.start(run) + found);
          }
        }
      } catch (BadPointerException _) {
        return OptionalLong.of(wanted.start(0));
      } catch (HostGoneException _) {
        break;
      }
    }
    return OptionalLong.empty();
  }

  private static byte[] read(HostMemory host, long address, int size) {
    byte[] bytes = new byte[size];
    host.read(address, MemorySegment.ofArray(bytes));
    return bytes;
  }
}
