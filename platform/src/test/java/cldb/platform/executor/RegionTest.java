package cldb.platform.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegionTest {
  @Test
  void overlapAgreesWithMarkingEveryByte() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      int[] size = {1 + random.nextInt(4), 1 + random.nextInt(3), 1 + random.nextInt(3)};
      Region one = place(random, size);
      Region other = place(random, size);
      assertEquals(bytes(one).intersects(bytes(other)), one.overlaps(other, 0), one + " " + other);
    }
  }

  private static Region place(Random random, int[] size) {
    long row = size[0] + random.nextInt(6);
    return new Region(
        random.nextInt(8),
        random.nextInt(2),
        0,
        size[0],
        size[1],
        size[2],
        row,
        row * (size[1] + random.nextInt(2)));
  }

  private static BitSet bytes(Region region) {
    BitSet marked = new BitSet();
    region.forEachRun(region, (at, _, size) -> marked.set((int) at, (int) (at + size)));
    return marked;
  }
}
