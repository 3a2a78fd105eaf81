package cldb.platform.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.Argument;
import cldb.platform.executor.Region;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.RunListener;
import cldb.platform.recording.Digests;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Sums up what a host has put into a run, and counts how often it has looked at results. */
final class HostTraffic implements RunListener {
  private final CRC32C sent = new CRC32C();
  private long looks;

  long sent() {
    return sent.getValue();
  }

  long looks() {
    return looks;
  }

  @Override
  public void ended(Entry entry, boolean completed) {
    switch (entry.command()) {
      case LoggedCommand.Write write -> {
        Region region = write.to().region();
        MemorySegment bytes = write.to().memory().toRead(region.start(), region.span());
        region.forEachRun(region, (at, _, size) -> add(bytes.asSlice(at, size)));
      }
      case LoggedCommand.Fill fill -> {
        sent.update(fill.pattern());
        add(fill.to().region());
      }
      case LoggedCommand.Copy copy -> {
        add(copy.from().region());
        add(copy.to().region());
      }
      case LoggedCommand.Launch launch -> {
        sent.update(Arrays.toString(launch.range().offset()).getBytes(UTF_8));
        sent.update(Arrays.toString(launch.range().global()).getBytes(UTF_8));
        for (LoggedArgument argument : launch.arguments()) {
          if (argument instanceof LoggedArgument.Plain(Argument.Value(byte[] value))) {
            sent.update(value);
          } else if (argument instanceof LoggedArgument.Plain(Argument.SvmPointer(long address))) {
            sent.update(Long.toString(address).getBytes(UTF_8));
          } else if (argument instanceof LoggedArgument.Memory given) {
            sent.update((given.memory().name() + "+" + given.offset()).getBytes(UTF_8));
          }
        }
      }
      case LoggedCommand.Read _, LoggedCommand.Map _ -> looks++;
      default -> {}
    }
  }

  private void add(Region region) {
    sent.update(region.toString().getBytes(UTF_8));
  }

  private void add(MemorySegment bytes) {
    Digests.add(sent, bytes);
  }
}
