package cldb.platform.history;

import cldb.platform.programs.BuiltProgram;
import java.util.HashMap;
import java.util.Map;

/** About how much of the heap the programs of the kept launches hold. Tuners build thousands. */
final class ProgramWeights {
  static final long MOST_BYTES = 256L << 20;

  /** So many are kept whatever their size. */
  private static final int FEW = 8;

  private static final long BYTES_PER_PROGRAM = 256 << 10;
  private static final long BYTES_PER_CHARACTER = 64;

  private final Map<BuiltProgram, Integer> launches = new HashMap<>();
  private long bytes;

  void add(BuiltProgram program) {
    if (launches.merge(program, 1, Integer::sum) == 1) {
      bytes += weight(program);
    }
  }

  void remove(BuiltProgram program) {
    if (launches.merge(program, -1, Integer::sum) == 0) {
      launches.remove(program);
      bytes -= weight(program);
    }
  }

  boolean isTooMuch() {
    return bytes > MOST_BYTES && launches.size() > FEW;
  }

  private static long weight(BuiltProgram program) {
    return BYTES_PER_PROGRAM
        + BYTES_PER_CHARACTER
            * program.inputs().stream().mapToLong(input -> input.source().text().length()).sum();
  }
}
