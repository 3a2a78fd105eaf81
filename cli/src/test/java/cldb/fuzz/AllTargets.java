package cldb.fuzz;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/**
 * Every target in one JVM, which spares starting Jazzer for each. An input's first byte chooses.
 */
final class AllTargets implements FuzzTarget {
  private final List<FuzzedParser> parsers =
      List.copyOf(EnumSet.complementOf(EnumSet.of(FuzzedParser.ALL, FuzzedParser.LOWERING)));
  private final List<FuzzTarget> targets = new ArrayList<>();

  AllTargets(Path folder) throws IOException {
    for (FuzzedParser parser : parsers) {
      targets.add(parser.target(folder.resolve(parser.name())));
    }
  }

  /** Fails if a target has rotted, so that its own seeds no longer get far into its parser. */
  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> all = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      List<byte[]> seeds = targets.get(i).seeds();
      int good = 0;
      for (byte[] seed : seeds) {
        good += targets.get(i).accepts(seed) ? 1 : 0;
        all.add(ByteBuffer.allocate(1 + seed.length).put((byte) i).put(seed).array());
      }
      String count = parsers.get(i) + " accepts " + good + " of " + seeds.size() + " seeds";
      System.err.println(count);
      assertTrue(good > seeds.size() / 2, count);
    }
    return all;
  }

  @Override
  public List<String> words() throws IOException {
    List<String> all = new ArrayList<>();
    for (FuzzTarget target : targets) {
      all.addAll(target.words());
    }
    return all.stream().distinct().toList();
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    return input.length > 0
        && targets
            .get(Math.floorMod(input[0], targets.size()))
            .accepts(Arrays.copyOfRange(input, 1, input.length));
  }

  @Override
  public void close() throws IOException {
    for (FuzzTarget target : targets) {
      target.close();
    }
  }
}
