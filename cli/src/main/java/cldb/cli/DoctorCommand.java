package cldb.cli;

import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.host.HostCommand;
import cldb.platform.host.HostException;
import cldb.platform.host.HostListener;
import cldb.platform.host.HostSession;
import cldb.platform.host.HostSettings;
import cldb.platform.log.PendingLaunch;
import cldb.platform.report.Version;
import cldb.platform.trace.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code cldb doctor}: tries each part that cldb depends on, and says how to mend it. */
@Command(description = "Exits with 1 if host programs cannot be debugged, or a device is broken.")
final class DoctorCommand implements Callable<Integer> {
  private static final String TRIAL = "kernel void trial(global int *out) { out[0] = abs(-1); }";

  private boolean isHealthy = true;

  @Override
  public Integer call() throws InterruptedException {
    say(
        "ok",
        "cldb %s on Java %s, in %s"
            .formatted(Version.current(), Runtime.version(), System.getProperty("java.home")));
    List<InstalledDevice> devices;
    try {
      devices = Devices.list();
    } catch (DeviceException e) {
      fail("ICD loader: " + e.getMessage() + ". Until then only lone kernels run.");
      return ExitCode.FOUND_PROBLEM;
    }
    say("ok", "ICD loader: found");
    tryDriver();
    if (devices.isEmpty()) {
      say("note", Devices.NONE + ". Debugging needs none.");
    }
    devices.forEach(this::tryDevice);
    return isHealthy ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
  }

  /** Starts a second cldb as a host, since 'cldb devices' asks the loader for its platforms. */
  private void tryDriver() throws InterruptedException {
    var host =
        new HostCommand(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "devices"),
            Path.of("").toAbsolutePath(),
            Map.of(),
            HostCommand.Streams.PIPED);
    try (var session = HostSession.start(host, new HostSettings(null, null, false), new Deaf())) {
      if (session.waitFor().usedPlatform()) {
        say("ok", "driver: a host program finds cldb's platform");
      } else {
        fail(
            ("driver: the ICD loader did not load it from %s. If that folder is mounted noexec,"
                    + " name another in CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=DIR. If the loader"
                    + " ignores OCL_ICD_VENDORS, install ocl-icd.")
                .formatted(System.getProperty("java.io.tmpdir")));
      }
    } catch (HostException e) {
      fail("driver: " + e.getMessage());
    }
  }

  private void tryDevice(InstalledDevice device) {
    try (OpenDevice open = device.open();
        DeviceProgram program = open.build(TRIAL, "", Path.of(""))) {
      program.kernel("trial").close();
      say("ok", "device " + device.label() + " builds kernels");
    } catch (DeviceException e) {
      fail("device " + device.label() + ": " + e.getMessage() + ". Reinstall its driver.");
    }
  }

  private void fail(String message) {
    isHealthy = false;
    say("error", message);
  }

  private static void say(String verdict, String message) {
    System.out.printf("%-6s %s\n", verdict, message);
  }

  /** The trial host launches nothing, and its output is of no interest. */
  private static final class Deaf implements HostListener {
    @Override
    public void launch(PendingLaunch launch) {}

    @Override
    public void problem(Problem problem) {}
  }
}
