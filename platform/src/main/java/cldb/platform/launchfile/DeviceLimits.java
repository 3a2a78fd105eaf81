package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.StatedLimits;
import java.util.Optional;

/** Holds a lone kernel to the limits that a host would meet on cldb's device. */
final class DeviceLimits {
  /** The attribute that lifts them. */
  static final String LIFTED = "ignoreDeviceLimits";

  private DeviceLimits() {}

  /** Says which limit a launch is past. */
  static Optional<String> excess(Launch launch) {
    long workItems = 1;
    for (int d = 0; d < launch.range().dimensions(); d++) {
      workItems *= launch.range().localSize(d);
    }
    if (workItems > StatedLimits.GROUP_SIZE) {
      return Optional.of(
          "a work-group of %d has more than %d work-items"
              .formatted(workItems, StatedLimits.GROUP_SIZE));
    }
    double bytes = localBytes(launch);
    return bytes > StatedLimits.LOCAL_MEMORY
        ? Optional.of(
            "kernel '%s' needs %.0f bytes of local memory, but cldb's device has %d bytes"
                .formatted(launch.kernel().name(), bytes, StatedLimits.LOCAL_MEMORY))
        : Optional.empty();
  }

  /** What to do about an excess. */
  static String advice(Launch launch) {
    return localBytes(launch) > StatedLimits.MAX_GROUP_MEMORY
        ? "no setting allows more than %d bytes of local memory"
            .formatted(StatedLimits.MAX_GROUP_MEMORY)
        : "\"" + LIFTED + "\": true raises the limit";
  }

  /** In a double, absurd sizes cannot wrap around. */
  private static double localBytes(Launch launch) {
    double bytes = (double) launch.kernel().localMemorySize();
    for (Argument argument : launch.arguments()) {
      bytes += argument instanceof Argument.LocalMemory(long size) ? (double) size : 0;
    }
    return bytes;
  }
}
