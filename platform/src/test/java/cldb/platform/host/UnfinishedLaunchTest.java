package cldb.platform.host;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.platform.log.PendingLaunch;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class UnfinishedLaunchTest {
  @Test
  void aLaunchWhoseTurnComesJustAsItsHostEndsIsToldOf(@TempDir Path folder) throws Exception {
    var firstIsTold = new CompletableFuture<Boolean>();
    var secondIsTold = new CompletableFuture<Boolean>();
    var observer =
        new HostObserver() {
          @Override
          public void launch(PendingLaunch first) {
            firstIsTold.join();
          }

          /** Lets the second launch have its turn before its queue is looked at. */
          @Override
          public void launchAbandoned(String kernelName) {
            (kernelName.equals("spin") ? firstIsTold : secondIsTold).complete(true);
            secondIsTold.copy().completeOnTimeout(false, 5, TimeUnit.SECONDS).join();
          }
        };
    Path host = TestHosts.compile("ends", folder);
    observer.run(
        TestHosts.command(folder, host, "exits_with_a_launch_waiting"), HostObserver.PLAIN);
    assertThat(secondIsTold).isCompletedWithValue(true);
  }
}
