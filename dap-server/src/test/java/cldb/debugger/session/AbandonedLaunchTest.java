package cldb.debugger.session;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.dap.Fixtures;
import cldb.debugger.DebugEvent;
import cldb.debugger.Target;
import cldb.engine.Settings;
import cldb.platform.host.AttachedHost;
import cldb.platform.host.HostCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A debugger that goes away gives up its stop first, and stops answering the host only later. */
class AbandonedLaunchTest {
  @Test
  void aHostThatIsStillServedSeesTheLaunchFail(@TempDir Path scratch) throws Exception {
    var stopped = new CountDownLatch(1);
    String name = UUID.randomUUID().toString().substring(0, 13);
    Run run =
        Run.start(
            Workspace.telling(
                event -> {
                  if (event instanceof DebugEvent.Stopped) {
                    stopped.countDown();
                  }
                }),
            Fixtures.settings(true, Settings.Tier.AUTO),
            (next, device) -> HostTarget.listen(new Target.Attach(name), next, device));
    var words =
        List.of(Fixtures.host().toString(), Fixtures.RENDER.toString(), "", Fixtures.RENDER_256);
    try (var host =
        AttachedHost.start(
            name, new HostCommand(words, scratch, Map.of(), HostCommand.Streams.PIPED))) {
      stopped.await();
      run.abandonStops();
      assertEquals(1, host.waitFor().code());
    } finally {
      run.detach();
    }
  }
}
