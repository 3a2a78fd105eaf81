package cldb.platform.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import cldb.engine.Settings;
import cldb.engine.fault.FaultCount;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.RunListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnattendedTest {
  @Test
  void aCancelledLaunchReportsItsFaultsAndIsNotTakenAsDone(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("spin.cl"),
        """
        kernel void spin(volatile global int *flag) {
          flag[1] = 1;
          printf("spinning\\n");
          while (!flag[0]) {}
        }
        """);
    LaunchConfig config =
        LaunchFile.read(
            Files.writeString(
                folder.resolve("spin.json"),
                """
                { "source": "spin.cl", "globalSize": 1, "kernelArgs": { "flag": [0] } }
                """));
    var program = new LoneProgram(config, "", ProfileChoice.NONE, null, false, _ -> {});
    List<FaultCount> faults = new ArrayList<>();
    var runner =
        new LaunchRunner(
            new Unattended(Settings.defaults(), true, (_, met) -> faults.addAll(met), _ -> {}),
            false,
            null);
    var isLoggedAsDone = new CompletableFuture<Boolean>();
    runner
        .log()
        .listen(
            new RunListener() {
              @Override
              public void ended(Entry entry, boolean completed) {
                if (entry.command() instanceof LoggedCommand.Launch) {
                  isLoggedAsDone.complete(completed);
                }
              }
            });
    try (LoneLaunch lone = config.bind(program.signatures().orElseThrow(), false)) {
      var spins = new CompletableFuture<Boolean>();
      var launch = new LoneRun(program, lone, null, runner.log(), _ -> spins.complete(true));
      spins.thenRun(launch::cancel);
      Throwable end = catchThrowable(() -> runner.run(launch));
      assertThat(isLoggedAsDone).isCompletedWithValue(false);
      assertThat(end).isInstanceOf(CancellationException.class);
      assertThat(faults).hasSize(1);
    }
  }
}
