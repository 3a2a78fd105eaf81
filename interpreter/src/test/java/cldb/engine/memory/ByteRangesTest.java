package cldb.engine.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class ByteRangesTest {
  private static final int SIZE = 60;
  private final Random random = new Random(7);

  @Test
  void randomSetsAgreeWithBitSets() {
    for (int round = 0; round < 2000; round++) {
      BitSet left = new BitSet();
      BitSet right = new BitSet();
      ByteRanges first = randomRuns(left);
      ByteRanges second = randomRuns(right);
      assertEquals(rangesOf(left), first);
      assertEquals(combined(left, right, BitSet::or), first.plus(second));
      assertEquals(combined(left, right, BitSet::andNot), first.minus(second));
      assertEquals(combined(left, right, BitSet::and), first.within(second));
      int from = random.nextInt(SIZE);
      int to = from + random.nextInt(6);
      assertEquals(left.get(from), first.contains(from));
      assertEquals(!left.get(from, to).isEmpty(), first.meets(from, to));
    }
  }

  private ByteRanges randomRuns(BitSet model) {
    ByteRanges.Builder runs = new ByteRanges.Builder();
    for (int count = random.nextInt(8); count > 0; count--) {
      int from = random.nextInt(SIZE);
      int to = from + random.nextInt(12);
      runs.add(from, to);
      model.set(from, to);
    }
    return runs.build();
  }

  private static ByteRanges combined(BitSet left, BitSet right, BiConsumer<BitSet, BitSet> change) {
    BitSet result = (BitSet) left.clone();
    change.accept(result, right);
    return rangesOf(result);
  }

  private static ByteRanges rangesOf(BitSet bits) {
    ByteRanges.Builder runs = new ByteRanges.Builder();
    bits.stream().forEach(bit -> runs.add(bit, bit + 1));
    return runs.build();
  }
}
