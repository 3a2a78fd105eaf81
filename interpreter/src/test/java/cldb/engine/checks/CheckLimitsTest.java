package cldb.engine.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import org.junit.jupiter.api.Test;

/** The checks refuse what their shadows cannot hold. */
class CheckLimitsTest {
  private static final Span ANYWHERE = new Span(SourceFile.of("test.cl", "x"), 0, 1, null, null);

  @Test
  void theClockStopsAtTheLastTimeThatAStampHolds() {
    long last = Stamps.after(4_294_967_294L);
    long stamp = Stamps.of(last, NdRange.MAX_GROUP_SIZE - 1, Stamps.SITES - 1);
    assertThat(Stamps.time(stamp)).isEqualTo(last);
    assertRefused(() -> Stamps.after(last), "4294967295 work-groups, barriers and fences");
  }

  @Test
  void accessesAreLimited() {
    AccessSites sites = new AccessSites();
    for (int i = 0; i < 524_288; i++) {
      sites.add(AccessKind.READ, ANYWHERE, false, false);
    }
    assertRefused(
        () -> sites.add(AccessKind.READ, ANYWHERE, false, false), "524288 memory accesses");
  }

  @Test
  void variablesAreLimited() {
    UnsetOrigins origins = new UnsetOrigins();
    for (int i = 0; i < 65_535; i++) {
      origins.add("v" + i, ANYWHERE);
    }
    assertRefused(() -> origins.add("last", ANYWHERE), "65535 variables");
  }

  @Test
  void shadowsMustFitInTheMachine() {
    try (ShadowMemory memory = new ShadowMemory()) {
      assertRefused(() -> memory.allocate(1L << 45), "not enough memory to check this launch");
    }
  }

  private static void assertRefused(Runnable step, String message) {
    assertThatThrownBy(step::run)
        .isInstanceOf(ResourceException.class)
        .hasMessageContaining(message);
  }
}
