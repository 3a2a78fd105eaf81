package cldb.engine.exec;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.memory.Pointers;
import java.util.List;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private static boolean collide(List<Footprint.Range> some, List<Footprint.Range> others) {
    return some.stream().anyMatch(range -> others.stream().anyMatch(range::collidesWith));
  }

  @Test
  void aWriteToAProgramVariableCollidesWithGroupsThatOnlyReadIt() {
    Footprint footprint = new Footprint(0);
    footprint.add(Pointers.FIRST_VARIABLE, false, 4096, 4);
    List<Footprint.Range> reader = footprint.ranges();
    footprint.add(Pointers.FIRST_VARIABLE, true, 4096, 4);
    assertThat(collide(footprint.ranges(), reader)).isTrue();
    assertThat(collide(reader, reader)).isFalse();
  }
}
