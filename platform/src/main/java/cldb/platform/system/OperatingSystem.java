package cldb.platform.system;

import java.io.File;

/** What cldb needs of the system that it runs on. The driver has a seam of its own, in system.h. */
public record OperatingSystem(FolderSupport folders, HostSupport hosts, DeviceSupport devices) {
  /** Whether that system is Windows. Every other is taken for a Unix. */
  public static final boolean IS_WINDOWS = File.separatorChar == '\\';

  /** That system. */
  public static final OperatingSystem CURRENT =
      IS_WINDOWS
          ? new OperatingSystem(new WindowsFolders(), new WindowsHosts(), new WindowsDevices())
          : new OperatingSystem(new UnixFolders(), new LinuxHosts(), new UnixDevices());
}
