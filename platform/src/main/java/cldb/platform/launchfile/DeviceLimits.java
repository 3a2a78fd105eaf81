package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.PlayedLimits;
import cldb.engine.StatedLimits;
import cldb.frontend.profile.Profile;
import java.util.Optional;

/** Holds a lone kernel to the limits that a host would meet on the device that is played. */
final class DeviceLimits {
  /** The attribute that lifts them. */
  static final String LIFTED = "ignoreDeviceLimits";

  private DeviceLimits() {}

  /** Says which limit a launch is past. */
  static Optional<String> excess(Launch launch) {
    Profile profile = launch.kernel().program().profile();
    String device =
        profile.name().equals(Profile.OWN.name())
            ? "cldb's device"
            : "device '" + profile.name() + "'";
    long workItems = 1;
    for (int d = 0; d < launch.range().dimensions(); d++) {
      workItems *= launch.range().localSize(d);
    }
    long mostItems = PlayedLimits.groupSize(profile, launch.kernel());
    if (workItems > mostItems) {
      return Optional.of(
          "a work-group of %d has more than %d work-items".formatted(workItems, mostItems));
    }
    for (int d = 0; d < launch.range().dimensions(); d++) {
      if (launch.range().localSize(d) > PlayedLimits.localSize(profile, d)) {
        return Optional.of(
            "the local size in dimension %d is %d, but %s takes %d"
                .formatted(
                    d, launch.range().localSize(d), device, PlayedLimits.localSize(profile, d)));
      }
    }
    double bytes = localBytes(launch);
    return bytes > PlayedLimits.localMemory(profile)
        ? Optional.of(
            "kernel '%s' needs %.0f bytes of local memory, but %s has %d bytes"
                .formatted(
                    launch.kernel().name(), bytes, device, PlayedLimits.localMemory(profile)))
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
