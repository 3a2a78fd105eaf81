package cldb.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.jit.Hook;
import cldb.engine.memory.NdRange;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
  private static Fixture fixture(String body) {
    String source =
        """
        kernel void k(global int *a, global int *b) {
          int x = get_global_id(0), y = get_global_id(1), i = y * 64 + x;
          %s // @body
        }
        """
            .formatted(body);
    return new Fixture(
        source, new NdRange(new long[2], new long[] {64, 32}, new long[] {8, 4}), 1 << 14);
  }

  private static Sharing of(Fixture fixture, Hook... hooks) {
    try (BoundLaunch launch =
        new BoundLaunch(fixture.launch, new Settings(CheckKind.defaults(), Settings.Tier.JVM))) {
      return Sharing.of(launch, List.of(hooks));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[i] += b[b[i]];",
        "a[x * 32 + y] = b[i];",
        "a[2047 - i]++;",
        "if (x < 61 && y < 30) a[y * 61 + x] *= 2;",
        "if (x >= 61) return; a[y * 61 + x] *= 2;",
        "for (int k = 0; k < 5; k++) a[i * 5 + k] += k;",
        "for (int k = 0; k < 5; k++) a[k * 2048 + i] += k;",
        "for (size_t k = i; k < 10000; k += 2048) a[k]++;",
        "a[i] = a[i + 2048];",
        "a += 4 * i; vstore4(vload4(0, a) + 1, 0, a);",
        "a[get_group_id(1) * get_num_groups(0) + get_group_id(0)] += b[i];",
        "if (i == i && x == 0 && y == 0) a[0]++;",
        "atomic_inc(&a[b[i]]); atomic_sub(a, 3);",
        "atomic_min(a, b[i]); atomic_max(a + 1, b[i]);",
        "(b[i] ? a : b)[i] = 1;",
        "printf(\"%d\", a[i]++);"
      })
  void theseNeedNoFootprints(String body) {
    assertThat(of(fixture(body)).isHarmless()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[x] = y;",
        "a[y * 63 + x] = 1;",
        "a[i] = a[i + 1];",
        "for (int k = 0; k <= 5; k++) a[i * 5 + k] += k;",
        "a[(uchar)i] = i;",
        "a[(uint)i * 0x400000u] = i;",
        "b[i] = atomic_inc(a);",
        "atomic_xchg(a, i);",
        "atomic_min(a, i); atomic_add(a, i);",
        "atomic_inc(a); b[i] = *a;",
        "atomic_inc((global int *)((global char *)a + b[i]));",
        "*(global int *)((size_t)a + 4 * i) = 1;"
      })
  void theseDo(String body) {
    assertThat(of(fixture(body)).isHarmless()).isFalse();
  }

  @Test
  void aScatterThatReadsNothingItWritesNeedsNoUndoing() {
    Sharing scatter = of(fixture("a[b[i]] = i;"));
    assertThat(scatter.trackedSlots()).hasSize(1);
    assertThat(scatter.needsUndo()).isFalse();
    assertThat(of(fixture("a[b[i]]++;")).needsUndo()).isTrue();
  }

  @Test
  void aConditionThatReadsWhatOtherGroupsWriteCounts() {
    Fixture fixture = fixture("a[i]++;");
    var at = fixture.statement("body");
    Hook own = new Hook(0, at, fixture.expression("a[i] < 0", at, true), true);
    Hook foreign = new Hook(0, at, fixture.expression("a[0] < 0", at, true), true);
    assertThat(of(fixture, own).isHarmless()).isTrue();
    assertThat(of(fixture, foreign).isHarmless()).isFalse();
  }
}
