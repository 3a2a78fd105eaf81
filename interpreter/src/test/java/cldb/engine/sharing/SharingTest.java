package cldb.engine.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.jit.Hook;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
  private static Fixture fixture(String body) {
    String source =
        """
        typedef struct { int first, many[3]; } Row;
        uint at(uint row, uint column, uint pitch) { return mad24(row, pitch, column); }
        void around(uint n, uint *to) {
          to[0] = n; to[1] = n / 64 * 64 + (n %% 64 + 1) %% 64; to[2] = (n / 64 + 31) %% 32 * 64 + n %% 64;
        }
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
        "a[i / 50 * 50 + i % 50] += a[i];",
        "a[i % 50 * 41 + i / 50]++;",
        "int row = i / 50; a[at(row, i - row * 50, 52)]++;",
        "a[(i / 77 * 12 + i / 7 % 11) * 8 + i % 7]++;",
        "a[(i & 31) << 6 | i >> 5]++;",
        "int low = i & 15, pair = 2 * i - low; a[pair] += a[pair + 16]++;",
        "for (int k = i; k < 5000; k += 2048) a[k % 70 * 72 + k / 70]++;",
        "for (int v = y; v < 70; v += 32) for (int u = x; u < 99; u += 64) a[v * 99 + u]++;",
        "for (int k = get_local_id(0); k < 21; k += 8) a[(y * 8 + get_group_id(0)) * 21 + k]++;",
        "for (int v = 0; v < 2; v++) for (int u = 0; u < 3; u++) a[(2 * y + v) * 192 + 3 * x + u]++;",
        "for (int k = 0; k < get_local_size(1); k++) a[4 * i + k]++;",
        "for (int k = 4; k >= 0; k--) a[i * 5 + k]++;",
        "for (uint k = 5; k > 0; k--) a[i * 5 + k - 1]++;",
        "uint u = i; if (u > 0) a[u - 1]++;",
        "a[min(i, 2047)]++;",
        "for (int v = 2 * y, to = min(63, v + 2), at = v * 64 + x; v < to; v++, at += 64) a[at]++;",
        "const int step = 2; for (int k = 4 * i; k + step <= 4 * i + 4; k += step) a[k + 1] += a[k];",
        "int from = 5 * i, to = min(from + 5, 10238); for (int k = from; k < to; k++) a[k]++;",
        "int from = 70 * (y * 8 + get_group_id(0)); for (int k = from + x % 8; k < from + 70; k += 8) a[k]++;",
        "int from = 7 * i, to = min(from + 7, 14333), k = from; for (; k + 2 <= to; k += 2) a[k + 1] += a[to - 1];",
        "int k = 4 * i; for (; k + 4 < 9999; k += 8192) vstore4(1, 0, a + k); if (k < 9999) a[k]++;",
        "a[4 * i + clamp(b[i], 0, 3)]++;",
        "int k = b[i]; if (k >= 0 && k < 4) a[4 * i + k]++;",
        "if (get_local_id(0) < 3) a[y * 24 + get_group_id(0) * 3 + get_local_id(0)]++;",
        "a[i]++; a[y * 64 + get_group_id(0) * 8 + 7 - get_local_id(0)]++;",
        "if (i == 0) a[b[0]]++;",
        "((global Row *)a)[i].many[b[i] & 1] = ((global Row *)a)[i].first++;",
        "global int *from = a, *to = b; if (get_work_dim() == 2) { from = b; to = a; } to[i] = from[x];",
        "a[(x + 63) % 64 + (y + 1) % 32 * 64]++;",
        "if (x < 61) a[(x + 60) % 61 + y * 61]++;",
        "a[(x - 1 & 63) + (y - 3 & 31) * 64]++;",
        "int to[2] = {i, (i + 1) % 2048}; for (int k = 0; k < 2; k++) a[k * 2048 + to[k]]++;",
        "for (int k = 0; k < 6; k++) a[k * 2048 + (i + k) % 2048]++;",
        "uint to[3]; around(i, to); for (int k = 0; k < 3; k++) a[k * 2048 + to[k]]++;",
        "Row one = {i}, two; two = one; Row *p = &two; for (int k = 0; k < b[0]; k++) a[p->first]++;",
        "printf(\"%d\", a[i]++);"
      })
  void theseNeedNoFootprints(String body) {
    assertThat(of(fixture(body)).isHarmless()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[x] = y;",
        "for (int v = 2 * y, to = min(63, v + 3), at = v * 64 + x; v < to; v++, at += 64) a[at]++;",
        "int from = 5 * i, to = min(from + 5, 10238); for (int k = from; k <= to; k++) a[k]++;",
        "int from = 5 * i, to = min(from + 5, 9000); a[to - 1]++;",
        "int from = 70 * (y * 8 + get_group_id(0)); for (int k = from + x % 8; k < from + 71; k += 8) a[k]++;",
        "a[y * 63 + x] = 1;",
        "a[i] = a[i + 1];",
        "for (int k = 0; k <= 5; k++) a[i * 5 + k] += k;",
        "a[(uchar)i] = i;",
        "a[(uint)i * 0x400000u] = i;",
        "a[i / 50 * 49 + i % 50] = i;",
        "a[i / 50 * 50 + i % 25] = i;",
        "a[(i - 9) / 50 * 50 + (i - 9) % 50 / 2] = i;",
        "a[min(i, 2000)] = i;",
        "int last = 0; for (int k = i; k < 9000; k += 2048) { a[last + k % 70]++; last = k / 70 * 70; }",
        "int u = i + (b[i] & 1), v = i + (b[i + 1] & 1); a[u - v + i]++;",
        "int k = b[i]; if (k < 4) a[4 * i + k]++;",
        "for (uint k = 3; k >= 0; k--) a[i * 4 + k]++;",
        "a[(x + 63) % 63 + y * 64]++;",
        "if (x < 62) a[(x + 60) % 61 + y * 61]++;",
        "a[(x - 1 & 31) + y * 64]++;",
        "int to[2] = {i, (i + 1) % 2048}; for (int k = 0; k < 2; k++) a[to[k]]++;",
        "int to[2] = {i, i}; to[b[i] & 1] = 0; a[to[1]]++;",
        "int to[2] = {i, i}; ((char *)to)[5] = 0; a[to[1]]++;",
        "int to[2] = {i, i}; *(int *)((size_t)to + 4) = 0; a[to[1]]++;",
        "int to[2] = {i, i}; if (b[i]) to[1] = 0; a[to[1]]++;",
        "int to[2] = {i, i}; a[to[2]]++;",
        "int to[1] = {i}; for (int k = 0; k < b[0]; k++) { a[to[0]]++; to[0] = 0; }",
        "for (int k = 0; k < 2; k++) { int to[2]; if (k == 0) to[k] = i; a[to[0]]++; }",
        "int to[1] = {0}, *p = b[i] & 1 ? to : 0; *p = i; a[to[0]]++;",
        "int to[1] = {i}, *p = 0; if (b[i] & 1) p = to; a[*p]++;",
        "int to[1] = {i}, *p[1] = {0}; if (b[i] & 1) p[0] = to; a[*p[0]]++;",
        "Row one = {i}, two = {0}; *(b[i] & 1 ? &two : 0) = one; a[two.first]++;",
        "int to[2] = {i, i}; vstore2((int2)(i, 0), 0, to); a[to[1]]++;",
        "union { int n; float f; } both = {i}; both.f = 0; a[both.n]++;",
        "a[(x - 1) % 63 + 1 + y * 63]++;",
        "int to[1] = {i}; frexp(1.0f, to); a[to[0]]++;",
        "uint to[3] = {i, i, i}; around(0, to); a[to[0]]++;",
        "for (int k = 0; k < 40; k++) a[k < 39 ? i : 0]++;",
        "int k = 0; for (; k < 2; k++) if (b[i] == k) break; a[k * i]++;",
        "int k = 0; if (b[i]) goto in; for (; k < 2; k++) { k = 1; in: a[k * i]++; }",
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
  void aVerdictHoldsOnlyForItsSizesNumbersAndAliases() {
    String source =
        """
        kernel void k(global int *a, global int *b, int pitch) {
          int i = get_global_id(1) * pitch + get_global_id(0);
          a[i] = b[i + 1];
        }
        """;
    Fixture fixture = new Fixture(source, 4096, 1);
    Buffer a = fixture.buffers.get(0);
    Buffer b = fixture.buffers.get(1);
    assertThat(isHarmless(fixture, 16, a, b, 16)).isTrue();
    assertThat(isHarmless(fixture, 16, b, a, 16)).isTrue();
    assertThat(isHarmless(fixture, 16, a, a, 16)).isFalse();
    assertThat(isHarmless(fixture, 16, a, b, 15)).isFalse();
    assertThat(isHarmless(fixture, 20, a, b, 16)).isFalse();
    assertThat(isHarmless(fixture, 16, a.slice(0, 4096), a.slice(4096, 4096), 16)).isTrue();
    assertThat(isHarmless(fixture, 16, a.slice(0, 4096), a.slice(128, 4096), 16)).isFalse();
  }

  private static boolean isHarmless(Fixture fixture, int width, Buffer a, Buffer b, int pitch) {
    List<Argument> arguments =
        List.of(
            new Argument.Memory(a, Access.READ_WRITE),
            new Argument.Memory(b, Access.READ_WRITE),
            new Argument.Value(new byte[] {(byte) pitch, 0, 0, 0}));
    NdRange range = new NdRange(new long[2], new long[] {width, 8}, new long[] {4, 2});
    Launch launch = new Launch(fixture.launch.kernel(), range, arguments, 1);
    try (BoundLaunch bound = new BoundLaunch(launch, new Settings(Set.of(), Settings.Tier.JVM))) {
      return Sharing.of(bound, List.of()).isHarmless();
    }
  }

  @ParameterizedTest
  @CsvSource({"i + 1u, true", "i + 2u, false"})
  void aLatticeThatStreamsInPlaceKeepsItsGroupsApart(String opposite, boolean isHarmless) {
    String source =
        """
        #define NX 20u
        #define NY 12u
        #define NZ 10u
        #define CELLS 2400ul
        uint3 coordinates(uint n) {
          uint inPlane = n % (NX * NY);
          return (uint3)(inPlane % NX, inPlane / NX, n / (NX * NY));
        }
        void ways(uint at, uint size, uint pitch, uint *here, uint *up, uint *down) {
          *here = at * pitch; *up = (at + 1u) % size * pitch; *down = (at + size - 1u) % size * pitch;
        }
        void neighbours(uint n, uint *j) {
          uint3 at = coordinates(n);
          uint x, xu, xd, y, yu, yd, z, zu, zd;
          ways(at.x, NX, 1, &x, &xu, &xd);
          ways(at.y, NY, NX, &y, &yu, &yd);
          ways(at.z, NZ, NX * NY, &z, &zu, &zd);
          j[0] = n; j[1] = xu + y + z; j[3] = x + yu + z; j[5] = x + y + zu;
          j[7] = xu + yu + z; j[9] = xu + y + zu; j[11] = x + yu + zu;
          j[13] = xu + yd + z; j[15] = xu + y + zd; j[17] = x + yu + zd;
        }
        ulong place(uint n, uint i) { return i * CELLS + n; }
        void load(uint n, float *f, global const half *all, const uint *j, ulong t) {
          f[0] = vload_half(place(n, 0), all);
          for (uint i = 1u; i < 19; i += 2u) {
            f[i] = vload_half(place(n, t % 2 ? i : i + 1u), all);
            f[i + 1u] = vload_half(place(j[i], t % 2 ? i + 1u : i), all);
          }
        }
        void store(uint n, const float *f, global half *all, const uint *j, ulong t) {
          vstore_half_rte(f[0], place(n, 0), all);
          for (uint i = 1u; i < 19; i += 2u) {
            vstore_half_rte(f[i], place(j[i], t % 2 ? OPPOSITE : i), all);
            vstore_half_rte(f[i + 1u], place(n, t % 2 ? i : i + 1u), all);
          }
        }
        kernel void k(global half *all, global uchar *flags) {
          uint n = get_global_id(0), j[19];
          if (n >= CELLS || flags[n] == 1) return;
          neighbours(n, j);
          float f[19], density = 0;
          load(n, f, all, j, 7);
          for (uint i = 0; i < 19; i++) density += f[i];
          for (uint i = 0; i < 19; i++) f[i] = fma(0.3f, clamp(density, 0.0f, 1.0f), f[i]);
          store(n, f, all, j, 7);
        }
        """
            .replace("OPPOSITE", opposite);
    NdRange range = new NdRange(new long[1], new long[] {2432}, new long[] {64});
    assertThat(of(new Fixture(source, range, 1 << 15)).isHarmless()).isEqualTo(isHarmless);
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
