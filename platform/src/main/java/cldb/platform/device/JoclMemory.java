package cldb.platform.device;

import cldb.platform.executor.DeviceMemory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_mem;

/** A buffer or an image on a device. Every command blocks. */
abstract sealed class JoclMemory implements DeviceMemory permits JoclBuffer, JoclImage {
  final JoclDevice device;
  final cl_mem id;

  JoclMemory(JoclDevice device, cl_mem id) {
    this.device = device;
    this.id = id;
  }

  @Override
  public final void close() {
    CL.clReleaseMemObject(id);
  }

  /** Waits for a command whose call returned this status; {@code doing} completes "could not". */
  final void finish(int status, String doing) {
    device.installed().check(status == CL.CL_SUCCESS ? CL.clFinish(device.queue()) : status, doing);
  }

  /** Makes a blocking call that reads or writes the segment. */
  final void transfer(MemorySegment segment, String doing, ToIntFunction<Pointer> call) {
    if (segment.byteSize() == 0) {
      return;
    }
    // JOCL takes only a ByteBuffer's address, so one byte stands for a segment of any size.
    try {
      device
          .installed()
          .check(call.applyAsInt(Pointer.to(segment.asSlice(0, 1).asByteBuffer())), doing);
    } finally {
      Reference.reachabilityFence(segment);
    }
  }
}
