package cldb.platform.executor;

import org.jspecify.annotations.Nullable;

/** The value of one argument of a kernel on a real device. */
public sealed interface DeviceArgument {
  /** A scalar, vector or struct, as its bytes. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Value(byte[] bytes) implements DeviceArgument {}

  /** A buffer or an image, or a null pointer. */
  record Memory(@Nullable DeviceMemory memory) implements DeviceArgument {}

  /** So many bytes of local memory. */
  record Local(long size) implements DeviceArgument {}

  /** A sampler, in the numbers of {@code clCreateSampler}. */
  record Sampler(boolean normalizedCoords, int addressingMode, int filterMode)
      implements DeviceArgument {}
}
