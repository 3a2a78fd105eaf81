package cldb.engine.memory;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MachineMemoryTest {
  @Test
  void buffersThatFitOneByOneAreRefusedTogether() {
    long most = MachineMemory.limit() / 4 * 3;
    MachineMemory.take(most);
    try {
      assertThatThrownBy(() -> Buffer.allocate(most))
          .isInstanceOf(ResourceException.class)
          .hasMessageContainingAll("not enough memory for " + most, "other buffers take");
    } finally {
      MachineMemory.giveBack(most);
    }
  }

  @Test
  void anAbsurdSizeIsRefused() {
    assertThatThrownBy(() -> Buffer.allocate(Long.MAX_VALUE)).isInstanceOf(ResourceException.class);
    assertThatThrownBy(() -> Buffer.collected(1L << 40)).isInstanceOf(ResourceException.class);
  }
}
