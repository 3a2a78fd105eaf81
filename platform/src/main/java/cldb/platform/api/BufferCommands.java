package cldb.platform.api;

import cldb.platform.executor.Region;
import cldb.platform.log.HostArea;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.Transfers;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.util.function.Consumer;

/** The commands that read, write, copy and fill buffers, in runs and in rectangles. */
final class BufferCommands {
  private static final int MAX_PATTERN_BYTES = 128;

  private BufferCommands() {}

  static void declare(ApiFunctions table) {
    table.add(
        48,
        """
        clEnqueueReadBuffer(handle command_queue, handle buffer, bool blocking_read,
            size offset, size size, pointer ptr, EVENTS)
        """,
        call -> transferRun(call, CommandType.READ_BUFFER));
    table.add(
        49,
        """
        clEnqueueWriteBuffer(handle command_queue, handle buffer, bool blocking_write,
            size offset, size size, bytes[size] ptr, EVENTS)
        """,
        call -> transferRun(call, CommandType.WRITE_BUFFER));
    table.add(
        86,
        """
        clEnqueueReadBufferRect(handle command_queue, handle buffer, bool blocking_read,
            triple buffer_origin, triple host_origin, triple region, size buffer_row_pitch,
            size buffer_slice_pitch, size host_row_pitch, size host_slice_pitch, pointer ptr,
            EVENTS)
        """,
        call -> transferRectangle(call, CommandType.READ_BUFFER_RECT));
    table.add(
        87,
        """
        clEnqueueWriteBufferRect(handle command_queue, handle buffer, bool blocking_write,
            triple buffer_origin, triple host_origin, triple region, size buffer_row_pitch,
            size buffer_slice_pitch, size host_row_pitch, size host_slice_pitch, pointer ptr,
            EVENTS)
        """,
        call -> transferRectangle(call, CommandType.WRITE_BUFFER_RECT));
    table.add(
        50,
        """
        clEnqueueCopyBuffer(handle command_queue, handle src_buffer, handle dst_buffer,
            size src_offset, size dst_offset, size size, EVENTS)
        """,
        BufferCommands::copyRun);
    table.add(
        88,
        """
        clEnqueueCopyBufferRect(handle command_queue, handle src_buffer, handle dst_buffer,
            triple src_origin, triple dst_origin, triple region, size src_row_pitch,
            size src_slice_pitch, size dst_row_pitch, size dst_slice_pitch, EVENTS)
        """,
        BufferCommands::copyRectangle);
    table.add(
        102,
        """
        clEnqueueFillBuffer(handle command_queue, handle buffer, bytes[pattern_size] pattern,
            size pattern_size, size offset, size size, EVENTS)
        """,
        BufferCommands::fill);
  }

  static Region inside(ClMemory buffer, Region region) {
    if (region.fitsIn(buffer.size())) {
      return region;
    }
    String asked =
        region.rows() == 1 && region.slices() == 1
            ? Words.bytes(region.width()) + " at offset " + Long.toUnsignedString(region.start())
            : "the region "
                + Words.sizes(region.width(), region.rows(), region.slices())
                + " at "
                + Words.sizes(region.x(), region.y(), region.z())
                + " with pitches "
                + Words.sizes(region.rowPitch(), region.slicePitch());
    throw ErrorCode.INVALID_VALUE.because(
        buffer + " has " + Words.bytes(buffer.size()) + ", too few for " + asked);
  }

  /** Enqueues a read or a write, whichever the call is, between an object and {@code ptr}. */
  static void transfer(
      Enqueue enqueue, CommandType type, ClMemory memory, Region region, Region hostRegion) {
    Call call = enqueue.call;
    boolean reads = call.function.has("blocking_read");
    long address = call.nonNull("ptr");
    Enqueue.requireHostAccess(memory, reads, !reads);
    enqueue.blockingIf(reads ? "blocking_read" : "blocking_write");
    SvmPart svm = SvmPart.awayFromHost(enqueue.queue.context(), address, hostRegion);
    if (svm != null && !memory.overlaps(region, svm.memory(), svm.region())) {
      enqueue.using(svm.memory());
      if (reads) {
        copy(enqueue, type, memory, region, svm.memory(), svm.region());
      } else {
        copy(enqueue, type, svm.memory(), svm.region(), memory, region);
      }
      return;
    }
    Consumer<Transfers> work =
        reads
            ? transfers -> transfers.read(memory, region, address, hostRegion)
            : transfers -> transfers.write(memory, region, address, hostRegion);
    if (!reads) {
      enqueue.borrowing(new HostArea(address, hostRegion));
    }
    enqueue.submitTransfer(type, work);
  }

  static void copy(
      Enqueue enqueue, CommandType type, ClMemory source, Region from, ClMemory target, Region to) {
    if (source.overlaps(from, target, to)) {
      throw ErrorCode.MEM_COPY_OVERLAP.because(
          "the bytes to be read from " + source + " overlap those to be written to " + target);
    }
    enqueue.submitTransfer(type, transfers -> transfers.copy(source, from, target, to));
  }

  static long[] extent(Call call) {
    long[] extent = call.longs("region", 3);
    if (extent[0] == 0 || extent[1] == 0 || extent[2] == 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "region is " + Words.sizes(extent) + ", but a dimension that is not used has the size 1");
    }
    return extent;
  }

  private static Region run(Call call, ClMemory buffer, String offset) {
    return inside(buffer, Region.linear(call.get(offset), call.get("size")));
  }

  /** The rectangle whose origin and pitches are the parameters that begin with {@code side}. */
  private static Region rectangle(Call call, String side) {
    long[] origin = call.longs(side + "_origin", 3);
    long[] extent = extent(call);
    long rowPitch = call.get(side + "_row_pitch") == 0 ? extent[0] : call.get(side + "_row_pitch");
    long slicePitch =
        call.get(side + "_slice_pitch") == 0
            ? rowPitch * extent[1]
            : call.get(side + "_slice_pitch");
    if (rowPitch < extent[0]) {
      throw ErrorCode.INVALID_VALUE.because(
          side
              + "_row_pitch is "
              + rowPitch
              + ", but a row of the region has "
              + Words.bytes(extent[0]));
    }
    if (slicePitch < rowPitch * extent[1]
        || (rowPitch != 0 && slicePitch % rowPitch != 0 && extent[2] > 1 && !side.equals("host"))) {
      throw ErrorCode.INVALID_VALUE.because(
          side
              + "_slice_pitch is "
              + slicePitch
              + ", which is not "
              + extent[1]
              + " or more whole rows of "
              + Words.bytes(rowPitch));
    }
    Region region =
        new Region(
            origin[0], origin[1], origin[2], extent[0], extent[1], extent[2], rowPitch, slicePitch);
    if (!region.fitsIn(Long.MAX_VALUE)) {
      throw ErrorCode.INVALID_VALUE.because(
          "region "
              + Words.sizes(extent)
              + " at "
              + side
              + "_origin "
              + Words.sizes(origin)
              + " fits in no memory");
    }
    return region;
  }

  private static void transferRun(Call call, CommandType type) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory buffer = enqueue.buffer("buffer");
    Region region = run(call, buffer, "offset");
    transfer(enqueue, type, buffer, region, region.packedAt(0));
  }

  private static void transferRectangle(Call call, CommandType type) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory buffer = enqueue.buffer("buffer");
    transfer(
        enqueue, type, buffer, inside(buffer, rectangle(call, "buffer")), rectangle(call, "host"));
  }

  private static void copyRun(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory source = enqueue.buffer("src_buffer");
    ClMemory target = enqueue.buffer("dst_buffer");
    call.requirePositive("size");
    copy(
        enqueue,
        CommandType.COPY_BUFFER,
        source,
        run(call, source, "src_offset"),
        target,
        run(call, target, "dst_offset"));
  }

  private static void copyRectangle(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory source = enqueue.buffer("src_buffer");
    ClMemory target = enqueue.buffer("dst_buffer");
    Region from = inside(source, rectangle(call, "src"));
    Region to = inside(target, rectangle(call, "dst"));
    if (source.equals(target)
        && from.rowPitch() != to.rowPitch()
        && from.slicePitch() != to.slicePitch()) {
      throw ErrorCode.INVALID_VALUE.because(
          "a copy within " + source + " needs the same pitches on both sides");
    }
    copy(enqueue, CommandType.COPY_BUFFER_RECT, source, from, target, to);
  }

  static long patternSize(Call call) {
    long size = call.get("pattern_size");
    if (Long.bitCount(size) != 1 || Long.compareUnsigned(size, MAX_PATTERN_BYTES) > 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "pattern_size is "
              + Words.bytes(size)
              + ", which is not a power of two up to "
              + MAX_PATTERN_BYTES);
    }
    return size;
  }

  private static void fill(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory buffer = enqueue.buffer("buffer");
    Region region = run(call, buffer, "offset");
    long size = patternSize(call);
    if (region.start() % size != 0 || region.width() % size != 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "offset "
              + region.start()
              + " and size "
              + region.width()
              + " must be multiples of pattern_size "
              + size);
    }
    byte[] pattern = call.read(call.nonNull("pattern"), size);
    enqueue.submitTransfer(
        CommandType.FILL_BUFFER, transfers -> transfers.fill(buffer, region, pattern));
  }
}
