package cldb.platform.host;

import cldb.platform.system.OperatingSystem;
import java.util.Optional;

/**
 * How a host ended.
 *
 * @param code its exit code, or on Linux 128 plus the number of the signal that ended it
 * @param usedPlatform whether any of its processes loaded cldb's platform
 */
public record HostExit(int code, boolean usedPlatform) {
  private static final String PLATFORM_UNUSED =
      "the host never loaded cldb's platform: it made no OpenCL call, or "
          + OperatingSystem.CURRENT.hosts().whyDriverIsMissed();

  /** Why the platform went unused. A host that has failed says nothing about its loader. */
  public String whyUnused() {
    return code == 0
        ? PLATFORM_UNUSED
        : "the host ended with exit code " + code + ", and never loaded cldb's platform";
  }

  /** A sentence that names the cause, if the host crashed or was killed. */
  public Optional<String> crash() {
    return OperatingSystem.CURRENT
        .hosts()
        .crash(code)
        .map(cause -> "the host program was ended by " + cause);
  }
}
