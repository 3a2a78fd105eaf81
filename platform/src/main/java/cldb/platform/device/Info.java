package cldb.platform.device;

import cldb.platform.executor.DeviceException;
import cldb.platform.spec.Bytes;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** One of OpenCL's {@code clGet*Info} calls, with its object and parameter filled in. */
@FunctionalInterface
interface Info {
  int get(long size, @Nullable Pointer value, long @Nullable [] sizeReturned);

  /** Returns the answer, or throws the driver's refusal. */
  default byte[] bytes() {
    long[] size = new long[1];
    int status = get(0, null, size);
    byte[] value = new byte[status == CL.CL_SUCCESS ? Math.toIntExact(size[0]) : 0];
    if (value.length > 0) {
      status = get(value.length, Pointer.to(value), null);
    }
    if (status != CL.CL_SUCCESS) {
      throw new DeviceException(
          status, "the device refused the query: " + CL.stringFor_errorCode(status));
    }
    return value;
  }

  /** Returns a text answer, which is empty if there is none. */
  default String text() {
    try {
      return Bytes.string(bytes()).strip();
    } catch (DeviceException _) {
      return "";
    }
  }

  /** Returns a 32-bit or 64-bit answer, or 0 if there is none. */
  default long number() {
    long[] value = new long[1];
    get(Long.BYTES, Pointer.to(value), null);
    return value[0];
  }
}
