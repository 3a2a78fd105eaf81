package cldb.platform.hazards;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.touch.Touches;
import cldb.platform.executor.Region;
import cldb.platform.hazards.CommandAccesses.Access;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.HostArea;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedCommand.Cause;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.spec.Words;
import cldb.platform.wire.HostMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the entries of a log for races: in memory objects, and in the host's own memory. */
final class Races {
  /** A command from its start to its end, with the races that it has met. */
  static final class Turn {
    final Stamp stamp;
    final HostMemory host;
    final List<Race> found = new ArrayList<>(0);

    /** The host's memory that stands behind a launch's arguments. */
    private final Map<LoggedMemory, List<LoggedCommand.Write>> backings = new HashMap<>();

    private ByteRanges touchedBackings = ByteRanges.NONE;
    private @Nullable ReportedCommand launch;

    Turn(Stamp stamp, HostMemory host) {
      this.stamp = stamp;
      this.host = host;
    }
  }

  final Loans loans = new Loans();

  private final Changes changes = new Changes();
  private final Map<LoggedMemory, CommandAccesses> memories = new HashMap<>();
  private final Map<HostMemory, CommandAccesses> hosts = new HashMap<>();

  void released(LoggedMemory memory) {
    memories.remove(memory);
  }

  void hostEnded(HostMemory host, Consumer<Race> races) {
    hosts.remove(host);
    loans.hostEnded(host, races);
  }

  /** For anything but a launch. */
  void starting(Entry entry, Turn turn) {
    ReportedCommand actor = ReportedCommand.of(entry);
    changes.transferStarting(entry);
    switch (entry.command()) {
      case LoggedCommand.Write write -> write(actor, turn, write);
      case LoggedCommand.Read read -> {
        ByteRanges addresses = Regions.bytes(read.to());
        loans.beforeChange(turn.host, addresses, turn.found::add);
        if (read.cause() == Cause.TRANSFER) {
          touch(actor, turn, read.from(), false);
          touchHost(new Access(actor, turn.stamp, ByteRanges.NONE, addresses), turn);
        }
      }
      case LoggedCommand.Copy copy -> {
        touch(actor, turn, copy.from(), false);
        touch(actor, turn, copy.to(), true);
      }
      case LoggedCommand.Fill fill -> touch(actor, turn, fill.to(), true);
      case LoggedCommand.Map map -> touch(actor, turn, map.area(), map.writable());
      case LoggedCommand.Unmap unmap -> {
        loans.beforeChange(turn.host, Regions.bytes(unmap.at()), turn.found::add);
        if (unmap.writable()) {
          touch(actor, turn, unmap.area(), true);
        }
      }
      default -> {}
    }
  }

  /** The host's pages go too, so this is the last look at them. */
  void frees(Origin origin, Turn turn, Area whole) {
    var inHost = new HostArea(whole.memory().svmAddress(), whole.region());
    loans.beforeChange(turn.host, Regions.bytes(inHost), turn.found::add);
    touch(new ReportedCommand(origin, null, 0), turn, whole, true);
  }

  void ended(Entry entry, Turn turn, boolean completed, Depth depth) {
    if (entry.command() instanceof LoggedCommand.Launch) {
      changes.launchEnded(
          (memory, changed) ->
              touch(
                  memory,
                  new Access(ReportedCommand.of(entry), turn.stamp, ByteRanges.NONE, changed),
                  turn));
    } else if (entry.command() instanceof LoggedCommand.Read read) {
      delivered(entry, read, turn, completed, depth);
    } else {
      changes.transferEnded(entry);
    }
  }

  private void delivered(
      Entry entry, LoggedCommand.Read read, Turn turn, boolean completed, Depth depth) {
    ByteRanges addresses = Regions.bytes(read.to());
    loans.afterChange(turn.host, addresses);
    if (completed && outlastsItsCall(entry.origin()) && read.cause() != Cause.MAP) {
      loans.deliver(
          Objects.requireNonNullElse(turn.launch, ReportedCommand.of(entry)),
          turn.stamp,
          turn.host,
          turn.launch == null ? addresses : addresses.within(turn.touchedBackings),
          read.cause() == Cause.TRANSFER,
          depth);
    }
  }

  /** Whether the host's memory stands behind one of a launch's arguments. */
  static boolean usesHostMemory(Turn turn) {
    return !turn.backings.isEmpty();
  }

  void launch(Entry entry, Turn turn, LoggedCommand.Launch launch, Touches touches) {
    ReportedCommand actor = ReportedCommand.of(entry);
    turn.launch = actor;
    if (touches.reads().isEmpty()) {
      return;
    }
    if (!touches.isComplete()) {
      changes.watch(launch);
    }
    Set<LoggedMemory> seen = new HashSet<>();
    var inHost = new ByteRanges.Builder();
    for (LoggedArgument.Memory given : launch.memories()) {
      if (seen.add(given.memory())) {
        Buffer root = given.memory().onEngine();
        ByteRanges reads = touches.reads().getOrDefault(root, ByteRanges.NONE);
        ByteRanges writes = touches.writes().getOrDefault(root, ByteRanges.NONE);
        touch(given.memory(), new Access(actor, turn.stamp, reads, writes), turn);
        touchBackings(given.memory(), reads.plus(writes), turn, inHost);
      }
    }
    turn.touchedBackings = inHost.build();
    loans.use(actor, turn.stamp, turn.touchedBackings);
  }

  private static void touchBackings(
      LoggedMemory memory, ByteRanges touched, Turn turn, ByteRanges.Builder inHost) {
    for (LoggedCommand.Write backing : turn.backings.getOrDefault(memory, List.of())) {
      Region there = backing.from().region().shifted(backing.from().address());
      ByteRanges addresses = Regions.carried(touched, backing.to().region(), there);
      for (int run = 0; run < addresses.runs(); run++) {
        inHost.add(addresses.start(run), addresses.end(run));
      }
    }
  }

  private void write(ReportedCommand actor, Turn turn, LoggedCommand.Write write) {
    if (write.cause() == Cause.HOST_POINTER) {
      turn.backings.computeIfAbsent(write.to().memory(), _ -> new ArrayList<>(1)).add(write);
    } else if (write.cause() != Cause.MAP) {
      ByteRanges addresses = Regions.bytes(write.from());
      touchHost(new Access(actor, turn.stamp, addresses, ByteRanges.NONE), turn);
      if (write.cause() == Cause.TRANSFER) {
        touch(actor, turn, write.to(), true);
        loans.use(actor, turn.stamp, addresses);
      }
    }
  }

  private void touch(ReportedCommand actor, Turn turn, Area area, boolean isWrite) {
    ByteRanges bytes = Regions.bytes(area.region());
    ByteRanges none = ByteRanges.NONE;
    touch(
        area.memory(),
        new Access(actor, turn.stamp, isWrite ? none : bytes, isWrite ? bytes : none),
        turn);
  }

  private void touch(LoggedMemory memory, Access access, Turn turn) {
    CommandAccesses accesses =
        memories.computeIfAbsent(
            memory, _ -> new CommandAccesses(bytes -> bytes + " of " + memory.name()));
    accesses.check(access, turn.found::add);
    accesses.add(access);
  }

  private void touchHost(Access access, Turn turn) {
    CommandAccesses accesses =
        hosts.computeIfAbsent(
            turn.host,
            _ ->
                new CommandAccesses(
                    bytes -> "the host's memory at " + Words.address(bytes.start(0))));
    accesses.check(access, turn.found::add);
    if (outlastsItsCall(access.actor().origin())) {
      accesses.add(access);
    }
  }

  private static boolean outlastsItsCall(Origin origin) {
    return origin.queued() != null && !origin.queued().blocking();
  }
}
