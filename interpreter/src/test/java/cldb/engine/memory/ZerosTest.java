package cldb.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZerosTest {
  @ParameterizedTest
  @ValueSource(longs = {1, Zeros.LARGE_BYTES - 1, Zeros.LARGE_BYTES, Zeros.LARGE_BYTES + 3})
  void areAlignedAndZeroAlsoWhereOtherBytesHaveBeen(long size) {
    for (int round = 0; round < 2; round++) {
      MemorySegment bytes;
      try (Arena arena = Arena.ofShared()) {
        bytes = Zeros.allocate(arena, size);
        assertThat(bytes.address() % Buffer.ALIGNMENT).isZero();
        assertThat(bytes.mismatch(MemorySegment.ofArray(new byte[(int) size]))).isEqualTo(-1);
        bytes.fill((byte) 1);
      }
      assertThatThrownBy(() -> bytes.get(JAVA_BYTE, 0)).isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void whatTheSystemRefusesIsAnOrdinaryError() {
    try (Arena arena = Arena.ofShared()) {
      assertThatThrownBy(() -> Zeros.allocate(arena, 1L << 60))
          .isInstanceOf(ResourceException.class);
    }
  }
}
