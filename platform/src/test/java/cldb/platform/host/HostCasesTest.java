package cldb.platform.host;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cldb.platform.device.Devices;
import cldb.platform.executor.RealDevice;
import cldb.platform.log.PendingLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the cases of the C hosts through the real loader and driver; cases.h describes them. */
class HostCasesTest {
  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> onTheEngine() throws Exception {
    return cases(HostCase.FILES, HostObserver.PLAIN, HostObserver::new);
  }

  @TestFactory
  List<DynamicTest> betweenCommands() throws Exception {
    return cases(List.of("hazards"), HostObserver.PLAIN, HostObserver::new);
  }

  @TestFactory
  List<DynamicTest> withEveryCallTraced() throws Exception {
    return cases(List.of("memory", "mistakes"), HostObserver.DEBUGGING, HostObserver::new);
  }

  @TestFactory
  List<DynamicTest> onARealDevice() throws Exception {
    return besides(Devices.choose("portable").open(), List.of("memory", "sides"));
  }

  @TestFactory
  List<DynamicTest> onADeviceThatTakesMoreThanItStates() throws Exception {
    return besides(ModestDevice.of(Devices.choose("portable").open()), List.of("generous"));
  }

  private List<DynamicTest> besides(RealDevice device, List<String> files) throws Exception {
    return cases(
        files,
        new HostSettings(device, null, false),
        () ->
            new HostObserver() {
              @Override
              public void launch(PendingLaunch launch) {
                if (launch.kernelName().equals("on_engine")) {
                  super.launch(launch);
                } else {
                  launch.runOnDevice();
                }
              }
            });
  }

  private List<DynamicTest> cases(
      List<String> files, HostSettings settings, Supplier<HostObserver> recorders)
      throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    for (String file : files) {
      Path program = TestHosts.compile(file, folder);
      for (HostCase one : HostCase.in(TestHosts.SOURCES.resolve(file + ".c"))) {
        String name = one.name();
        HostCommand host =
            TestHosts.command(Files.createTempDirectory(folder, "case"), program, name);
        tests.add(
            dynamicTest(
                file + ": " + name,
                () ->
                    assertTimeoutPreemptively(
                        Duration.ofSeconds(60),
                        () -> check(host, one, settings, recorders.get()))));
      }
    }
    return tests;
  }

  private static void check(
      HostCommand host, HostCase one, HostSettings settings, HostObserver recorder)
      throws Exception {
    one.verify(recorder.run(host, settings), recorder);
  }
}
