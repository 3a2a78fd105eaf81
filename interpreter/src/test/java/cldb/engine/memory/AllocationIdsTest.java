package cldb.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class AllocationIdsTest {
  private static final int BUFFER_IDS = Pointers.LAST_ID + 1 - Pointers.FIRST_BUFFER;

  private final AllocationIds ids = new AllocationIds();
  private final Buffer root = Buffer.collected(8);

  private int add(String name) {
    Buffer buffer = root.slice(0, 4);
    ids.add(name, buffer, Access.READ_WRITE);
    return buffer.id();
  }

  @Test
  void anIdComesBackOnlyAfterAllOthersAndNeverWhileInUse() {
    int kept = add("kept");
    int first = add("first");
    ids.release(first);
    assertThat(ids.describeAbsent(Pointers.start(first)))
        .contains("first, which has been released");
    int others = 0;
    for (int id; (id = add("brief")) != first; others++) {
      ids.release(id);
    }
    assertThat(others).isEqualTo(BUFFER_IDS - 2);
    assertThat(ids.describeAbsent(Pointers.start(kept)))
        .contains("kept, which is no argument of this launch");
  }

  @Test
  void aRowOfIdsSkipsGapsThatAreTooShort() {
    IdRange range = new IdRange(10, 16, "things");
    assertThat(range.take(6)).isEqualTo(10);
    List.of(10, 12, 13, 15).forEach(range::giveBack);
    assertThat(range.take(2)).isEqualTo(12);
    assertThatThrownBy(() -> range.take(2)).hasMessage("at most 6 things can exist at once");
  }
}
