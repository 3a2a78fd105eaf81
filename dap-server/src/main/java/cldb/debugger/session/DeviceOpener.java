package cldb.debugger.session;

import cldb.debugger.DebugSettings;
import cldb.frontend.profile.Profile;
import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.launchfile.ProfileFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the real device that a run asks for. */
final class DeviceOpener {
  private DeviceOpener() {}

  /** Null for a run on the engine alone. */
  static @Nullable OpenDevice open(DebugSettings settings, Workspace workspace) {
    if (settings.device() != null) {
      return Devices.choose(settings.device()).open();
    }
    Profile like = settings.profile().like();
    if (like != null) {
      ProfileFile.leftOut(like).ifPresent(workspace::note);
    }
    if (!settings.noDebug() || like != null) {
      return null;
    }
    Optional<InstalledDevice> preferred = Devices.preferred();
    workspace.note(
        preferred
            .map(device -> "running on " + device.label())
            .orElse("there is no real device, so the kernels run on cldb's engine"));
    return preferred.map(InstalledDevice::open).orElse(null);
  }
}
