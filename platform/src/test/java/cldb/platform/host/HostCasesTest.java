package cldb.platform.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cldb.platform.device.Devices;
import cldb.platform.executor.RealDevice;
import cldb.platform.log.PendingLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the cases of the C hosts through the real loader and driver; cases.h describes them. */
class HostCasesTest {
  private static final Pattern PROBLEM = Pattern.compile("// problem: (.*)");
  private static final Pattern FAULT = Pattern.compile("// fault: (.*)");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> onTheEngine() throws Exception {
    return cases(
        List.of("memory", "events", "programs", "mistakes", "pointers"),
        Recorder.PLAIN,
        Recorder::new);
  }

  @TestFactory
  List<DynamicTest> withEveryCallTraced() throws Exception {
    return cases(List.of("memory", "mistakes"), Recorder.DEBUGGING, Recorder::new);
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
            new Recorder() {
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
      List<String> files, HostSettings settings, Supplier<Recorder> recorders) throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    for (String file : files) {
      Path program = TestHosts.compile(file, folder);
      String[] cases = Files.readString(TestHosts.SOURCES.resolve(file + ".c")).split("\nCASE\\(");
      for (String text : Arrays.copyOfRange(cases, 1, cases.length)) {
        String name = text.substring(0, text.indexOf(')'));
        HostCommand host =
            TestHosts.command(Files.createTempDirectory(folder, "case"), program, name);
        tests.add(
            dynamicTest(
                file + ": " + name,
                () ->
                    assertTimeoutPreemptively(
                        Duration.ofSeconds(60),
                        () -> check(host, text, settings, recorders.get()))));
      }
    }
    return tests;
  }

  private static void check(HostCommand host, String text, HostSettings settings, Recorder recorder)
      throws Exception {
    HostExit exit = recorder.run(host, settings);
    List<String> messages = recorder.messages(false);
    List<String> faults = FAULT.matcher(text).results().map(found -> found.group(1)).toList();
    assertThat(recorder.output.toString().lines())
        .as(messages.toString())
        .zipSatisfy(faults, (line, fault) -> assertThat(line).contains(fault));
    assertEquals(0, exit.code());
    List<String> expected = PROBLEM.matcher(text).results().map(found -> found.group(1)).toList();
    assertEquals(expected.size(), messages.size(), messages.toString());
    for (int i = 0; i < expected.size(); i++) {
      String pattern =
          Arrays.stream(expected.get(i).split("\\.\\.\\.", -1))
              .map(Pattern::quote)
              .collect(Collectors.joining(".*", "(?s)", ""));
      assertTrue(messages.get(i).matches(pattern), messages.get(i));
    }
  }
}
