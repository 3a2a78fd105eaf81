package cldb.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.fault.WorkItemId;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NdRangeTest {
  @Test
  void everyWorkItemOfAnUnevenRangeHasOnePlaceInTheOrder() {
    NdRange range = new NdRange(new long[] {10, 0, 5}, new long[] {7, 5, 3}, new long[] {3, 2, 2});
    Set<WorkItemId> seen = new HashSet<>();
    for (long group = 0; group < range.groupCount(); group++) {
      for (int index = 0; index < range.groupSize(group); index++) {
        WorkItemId item = range.workItem(group, index);
        assertThat(range.contains(item) && seen.add(item)).isTrue();
        assertThat(range.groupOf(item)).isEqualTo(group);
        assertThat(range.localIndexOf(item)).isEqualTo(index);
      }
    }
    assertThat(seen).hasSize(7 * 5 * 3);
    assertThat(range.contains(new WorkItemId(9, 0, 5))).isFalse();
  }

  @Test
  void aChosenLocalSizeDividesTheGlobalOne() {
    assertThat(NdRange.chooseLocalSize(new long[] {1000})).containsExactly(250);
    assertThat(NdRange.chooseLocalSize(new long[] {1031, 64})).containsExactly(1, 64);
  }

  @Test
  void anAbsurdRangeIsRefused() {
    long[] huge = {1L << 40, 1L << 40};
    assertThatThrownBy(() -> new NdRange(new long[2], huge, new long[] {1, 1}))
        .isInstanceOf(ResourceException.class);
  }
}
