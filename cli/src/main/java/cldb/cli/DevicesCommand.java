package cldb.cli;

import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code cldb devices}: what {@code --device} can choose from. */
@Command
final class DevicesCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    List<InstalledDevice> devices = Devices.list();
    if (devices.isEmpty()) {
      System.err.println("cldb: " + Devices.NONE);
    }
    for (InstalledDevice device : devices) {
      System.out.println(device.label() + "\n   " + device.summary());
    }
    return ExitCode.CLEAN;
  }
}
