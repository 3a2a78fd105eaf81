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
import cldb.platform.system.HostSupport;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.OwnJava;
import cldb.platform.system.UsersEnvironment;
import cldb.platform.trace.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cldb doctor}: tries each part that cldb depends on, and says how to mend it. */
final class DoctorCommand implements Subcommand {
  private static final String TRIAL = "kernel void trial(global int *out) { out[0] = abs(-1); }";
  private static final HostSupport SYSTEM = OperatingSystem.CURRENT.hosts();

  private boolean isHealthy = true;

  @Override
  public void declare(Syntax syntax) {
    syntax.describe("Exits with 1 if host programs cannot be debugged, or a device is broken.");
  }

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
      if (SYSTEM.needsLoader()) {
        fail(e.getMessage() + ". Until then only lone kernels run.");
      } else {
        say("note", e.getMessage() + ". Debugging needs none.");
        tryDriver();
      }
      return isHealthy ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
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
    var withoutJavaOptions = new HashMap<String, @Nullable String>();
    UsersEnvironment.JAVA_OPTIONS.forEach(name -> withoutJavaOptions.put(name, null));
    var host =
        new HostCommand(
            OwnJava.command(List.of(), Main.class, "devices"),
            Path.of("").toAbsolutePath(),
            withoutJavaOptions,
            HostCommand.Streams.PIPED);
    try (var session = HostSession.start(host, new HostSettings(null, null, false), new Deaf())) {
      if (session.waitFor().usedPlatform()) {
        say("ok", "driver: a host program finds cldb's platform");
      } else {
        fail(
            SYSTEM.needsLoader()
                ? "driver: the ICD loader ignores OCL_ICD_VENDORS; install ocl-icd"
                : "driver: it was not loaded; allow programs to load DLLs from "
                    + System.getProperty("java.io.tmpdir"));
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
