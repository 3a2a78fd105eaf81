package cldb.platform.api;

import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.log.LaunchRange;
import cldb.platform.objects.ClKernel;
import cldb.platform.programs.Signature;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.util.Optional;

/** Holds the work-groups of a launch to its kernel, and to the limits that the device states. */
final class GroupLimits {
  private static final int MAX_DIMENSIONS = 3;

  private GroupLimits() {}

  /** Refuses a local size that no device can take. */
  static void requireSense(Signature signature, LaunchRange range) {
    long[] local = range.local();
    if (local == null || range.isEmpty()) {
      return;
    }
    long[] required = signature.requiredGroupSize();
    for (int d = 0; d < MAX_DIMENSIONS; d++) {
      long size = d < local.length ? local[d] : 1;
      if (required[d] != 0 && required[d] != size) {
        throw ErrorCode.INVALID_WORK_GROUP_SIZE.because(
            subject(signature, local)
                + "differs from its reqd_work_group_size"
                + Words.sizes(required));
      }
      if (size == 0) {
        throw groupSize(signature, local, 0);
      }
    }
  }

  /** Gives the refusal of a device that takes no more than it states. */
  static Optional<ClException> excess(DeviceInfo device, ClKernel kernel, LaunchRange range) {
    long[] local = range.local();
    Optional<ClException> excess =
        local == null || range.isEmpty()
            ? Optional.empty()
            : ofWorkItems(device, kernel.signature(), range.global(), local);
    return excess.isPresent() ? excess : ofLocalMemory(device, kernel);
  }

  private static Optional<ClException> ofWorkItems(
      DeviceInfo device, Signature signature, long[] global, long[] local) {
    long workItems = 1;
    for (int d = 0; d < local.length; d++) {
      if (local[d] < 0 || local[d] > device.maxLocalSize(d)) {
        ClException refusal =
            ErrorCode.INVALID_WORK_ITEM_SIZE.because(
                subject(signature, local)
                    + "is above the device's limit of "
                    + device.maxLocalSize(d)
                    + " in dimension "
                    + d);
        if (local[d] < 0 || local[d] > Character.MAX_VALUE) {
          throw refusal; // no device takes it, and a product of such sizes would wrap around
        }
        return Optional.of(refusal);
      }
      workItems *= local[d];
    }
    if (workItems > signature.takenGroupSize()) {
      return Optional.of(groupSize(signature, local, workItems));
    }
    for (int d = 0; signature.needsUniformGroups() && d < local.length; d++) {
      if (global[d] % local[d] != 0) {
        return Optional.of(
            ErrorCode.INVALID_WORK_GROUP_SIZE.because(
                subject(signature, local)
                    + "does not divide the global size "
                    + Words.sizes(global)
                    + "; round "
                    + global[d]
                    + " up to "
                    + Math.ceilDiv(global[d], local[d]) * local[d]
                    + " and test the id in the kernel"));
      }
    }
    return Optional.empty();
  }

  private static Optional<ClException> ofLocalMemory(DeviceInfo device, ClKernel kernel) {
    long most = device.limit(DeviceQuery.LOCAL_MEM_SIZE);
    if (kernel.localMemorySize() <= most) {
      return Optional.empty();
    }
    return Optional.of(
        ErrorCode.OUT_OF_RESOURCES.because(
            "kernel '"
                + kernel.signature().name()
                + "' needs "
                + Words.bytes(kernel.localMemorySize())
                + " of local memory, but the device has "
                + Words.bytes(most)));
  }

  private static ClException groupSize(Signature signature, long[] local, long workItems) {
    return ErrorCode.INVALID_WORK_GROUP_SIZE.because(
        subject(signature, local)
            + "makes groups of "
            + workItems
            + " work-items, but they have from 1 to "
            + signature.takenGroupSize());
  }

  private static String subject(Signature signature, long[] local) {
    return "the local size " + Words.sizes(local) + " of kernel '" + signature.name() + "' ";
  }
}
