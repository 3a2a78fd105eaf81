package cldb.platform.host;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.Origin;
import cldb.platform.log.RunListener;
import cldb.platform.log.RunLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RunLogTest {
  @TempDir Path folder;
  private final List<Entry> entries = new ArrayList<>();

  @Test
  void everyCommandIsLoggedInOrderWithItsCall() throws Exception {
    var log = new RunLog();
    log.listen(
        new RunListener() {
          @Override
          public void ended(Entry entry, boolean completed) {
            entries.add(entry);
          }
        });
    var recorder =
        new HostObserver() {
          @Override
          public RunLog log() {
            return log;
          }
        };
    HostCommand host = TestHosts.command(folder, TestHosts.compile("logged", folder), "commands");
    assertThat(recorder.run(host, HostObserver.DEBUGGING).code())
        .as("%s", recorder.output)
        .isZero();
    assertThat(entries.stream().map(entry -> entry.origin().call() + " " + text(entry.command())))
        .startsWith(
            "clCreateBuffer Create",
            "clCreateBuffer CREATION to buffer#1+0:1024",
            "clCreateBuffer Create",
            "clEnqueueFillBuffer Fill",
            "clEnqueueCopyBuffer buffer#1+516:8 to buffer#2+0:8",
            "clEnqueueCopyBuffer Read",
            "clEnqueueNDRangeKernel HOST_POINTER to buffer#2+0:16",
            "clEnqueueNDRangeKernel launch 1",
            "clEnqueueNDRangeKernel Read",
            "clEnqueueMapBuffer Map",
            "clEnqueueMapBuffer Read",
            "clEnqueueUnmapMemObject MAP to buffer#1+4:4",
            "clEnqueueUnmapMemObject Unmap",
            "clReleaseMemObject Release");
    Origin fill = entries.get(3).origin();
    assertThat(entries.get(4).origin().queued())
        .isEqualTo(new Origin.Queued("queue#1", true, List.of(fill.number()), false));
  }

  private static String text(LoggedCommand command) {
    return switch (command) {
      case LoggedCommand.Write write -> write.cause() + " to " + text(write.to());
      case LoggedCommand.Copy copy -> text(copy.from()) + " to " + text(copy.to());
      case LoggedCommand.Launch launch -> "launch " + launch.number();
      default -> command.getClass().getSimpleName();
    };
  }

  private static String text(Area area) {
    return area.memory().name() + "+" + area.region().start() + ":" + area.region().size();
  }
}
