package cldb.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.run.OrderedOutput.Stretch;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimsTest {
  private static final long ALREADY_OVER = -1;

  /** Lets the claimants take turns, and gives the group at which they stop. */
  private static long deal(long first, List<Claims.Claimant> claimants) {
    long next = first;
    for (int turn = 0; ; turn++) {
      Stretch stretch = claimants.get(turn % claimants.size()).next();
      assertThat(stretch.first).isEqualTo(next);
      if (stretch.end == next) {
        return next;
      }
      next = stretch.end;
    }
  }

  @Test
  void withNoLimitEachGroupIsDealtOnce() {
    Claims claims = new Claims(5, 1003, 2, Claims.NO_LIMIT);
    assertThat(deal(5, List.of(claims.new Claimant(), claims.new Claimant()))).isEqualTo(1003);
  }

  @Test
  void whenTheTimeIsUpEachThreadStillGetsAFewGroups() {
    Claims claims = new Claims(5, 1003, 2, ALREADY_OVER);
    assertThat(deal(5, List.of(claims.new Claimant(), claims.new Claimant()))).isEqualTo(13);
    assertThat(claims.end()).isEqualTo(13);
  }

  @Test
  void theOthersGoOnWhileOneThreadIsHeldUp() {
    Claims claims = new Claims(5, 1003, 2, ALREADY_OVER);
    assertThat(deal(5, List.of(claims.new Claimant()))).isEqualTo(1003);
  }
}
