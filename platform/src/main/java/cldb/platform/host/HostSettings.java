package cldb.platform.host;

import cldb.frontend.profile.Profile;
import cldb.platform.executor.RealDevice;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a host is served.
 *
 * @param device the real device that stands behind the platform, or null for the engine alone
 * @param profile the device that the engine plays
 * @param traceFile where every call is written as JSON Lines, or null
 * @param debugging whether someone can stop and look. Then the {@link HostSession#trace} is kept,
 *     and the host's thread waits in the call that enqueues a launch which is ready to run.
 */
public record HostSettings(
    @Nullable RealDevice device, Profile profile, @Nullable Path traceFile, boolean debugging) {
  /** Settings under which the engine is cldb's own device. */
  public HostSettings(@Nullable RealDevice device, @Nullable Path traceFile, boolean debugging) {
    this(device, Profile.OWN, traceFile, debugging);
  }
}
