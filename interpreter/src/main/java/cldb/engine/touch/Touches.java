package cldb.engine.touch;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.ResourceException;
import cldb.engine.sharing.Sharing;
import java.util.Map;
import java.util.Optional;

/**
 * Bytes that a launch is sure to read and write, by root buffer.
 *
 * @param isComplete whether it touches no others
 * @param steps what finding them has cost
 */
public record Touches(
    Map<Buffer, ByteRanges> reads, Map<Buffer, ByteRanges> writes, boolean isComplete, long steps) {
  /** Of a launch that has not been tried. */
  public static final Touches UNKNOWN = new Touches(Map.of(), Map.of(), false, 0);

  /** Clearing more than this for each group would take longer than the steps do. */
  private static final long MOST_GROUP_MEMORY = 16 << 20;

  /** Interprets about so many steps. Leaves the launch's memory as it was, and prints nothing. */
  public static Touches of(Launch given, long steps) {
    Launch launch = Lockstep.arrange(given);
    Kernel kernel = launch.kernel();
    long blocks = kernel.function().hasBarrier() ? launch.range().groupSize() : 1;
    if (kernel.privateMemorySize() > MOST_GROUP_MEMORY / blocks) {
      return UNKNOWN;
    }
    try (BoundLaunch bound = new BoundLaunch(launch, Settings.defaults());
        AccessLog log = new AccessLog(bound);
        InterpretedGroup group = new InterpretedGroup(bound, log)) {
      GroupSample sample = new GroupSample(group, launch.range().groupCount(), steps);
      boolean isComplete = sample.run();
      return new Touches(log.reads(), log.writes(), isComplete, sample.spent());
    } catch (ResourceException _) {
      // The launch itself will say what it lacks.
      return UNKNOWN;
    }
  }

  /** By root buffer, bytes outside which the launch writes nothing; empty if they are not known. */
  public static Optional<Map<Buffer, ByteRanges>> boundsOfWrites(Launch launch) {
    try (BoundLaunch bound = new BoundLaunch(launch, Settings.defaults())) {
      return Sharing.boundsOfWrites(bound);
    } catch (ResourceException _) {
      return Optional.empty();
    }
  }
}
