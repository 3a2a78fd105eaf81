package cldb.platform.host;

import java.util.Map;
import java.util.Optional;

/**
 * How a host ended.
 *
 * @param code its exit code, or 128 plus the number of the signal that ended it
 * @param usedPlatform whether any of its processes loaded cldb's platform
 */
public record HostExit(int code, boolean usedPlatform) {
  /** What to tell the user of a host that did not use the platform. */
  public static final String PLATFORM_UNUSED =
      "the host never loaded cldb's platform: it made no OpenCL call, or is not linked to the ICD"
          + " loader (libOpenCL.so.1)";

  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> FATAL_SIGNALS =
      Map.of(
          4, "an illegal instruction (SIGILL)",
          6, "an abort (SIGABRT)",
          7, "a bus error (SIGBUS)",
          8, "an arithmetic fault (SIGFPE)",
          9, "a kill (SIGKILL)",
          11, "a segmentation fault (SIGSEGV)");

  /** Why the platform went unused. A host that has failed says nothing about its loader. */
  public String whyUnused() {
    return code == 0
        ? PLATFORM_UNUSED
        : "the host ended with exit code " + code + ", and never loaded cldb's platform";
  }

  /** A sentence that names the cause, if the host crashed or was killed. */
  public Optional<String> crash() {
    return Optional.ofNullable(FATAL_SIGNALS.get(code - SIGNALLED))
        .map(cause -> "the host program was ended by " + cause);
  }
}
