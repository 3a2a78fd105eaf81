package cldb.engine.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.memory.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private final Buffer buffer = Buffer.collected(1 << 17);

  private Footprint touching(long offset, long size, boolean isWrite) {
    Footprint footprint = new Footprint(Map.of(buffer, 1), true, 2);
    footprint.admit(buffer.address() + offset, size, isWrite);
    return footprint;
  }

  @Test
  void rangesCollideWhereTheyOverlapAndOneIsWritten() {
    Random random = new Random(1);
    for (int turn = 0; turn < 2000; turn++) {
      int from = 300 + random.nextInt(60_000);
      int size = 1 + random.nextInt(turn % 2 == 0 ? 200 : 60_000);
      int otherSize = 1 + random.nextInt(200);
      int other = (random.nextBoolean() ? from + size : from - otherSize) + random.nextInt(-2, 3);
      boolean writes = random.nextBoolean();
      boolean otherWrites = random.nextBoolean();
      List<Footprint> both =
          List.of(touching(from, size, writes), touching(other, otherSize, otherWrites));
      assertThat(Footprint.collide(both))
          .isEqualTo((writes || otherWrites) && from < other + otherSize && other < from + size);
    }
  }

  @Test
  void aWriteToABufferThatOthersTakeForUnchangedEndsTheThread() {
    Footprint footprint = touching(0, 4, true);
    Buffer other = Buffer.collected(4);
    footprint.admit(other.address(), 4, false);
    assertThatThrownBy(() -> footprint.admit(other.address(), 4, true)).isInstanceOf(Halt.class);
  }
}
