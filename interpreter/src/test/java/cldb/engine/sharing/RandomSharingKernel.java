package cldb.engine.sharing;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A seeded kernel whose groups may race, use atomics, print and fault, with its launch. */
public final class RandomSharingKernel {
  private static final int ELEMENTS = 1 << 13;
  private static final String[] BUFFERS = {"a", "b", "c"};

  private static final String[] OWN_PLACES = {
    "i", "i", "i", "2047 - i", "x * H + y", "2 * i", "2 * i + 1", "i + 2048", "i * 37 % 2048", "g",
  };
  private static final String[] SHARED_PLACES = {
    "i + 1",
    "i - 1",
    "0",
    "x",
    "i / 2",
    "v & 1023",
    "y * (W - 1) + x",
    "(uchar)i",
    "i * 5",
    "v % 7",
  };

  /** $ is a buffer and # a place in it. */
  private static final String[] STATEMENTS = {
    "$[#] = v;",
    "$[#] += v;",
    "v += $[#];",
    "if (v % 251 == 0) $[#] = i;",
    "if (x < W - 1) $[y * (W - 1) + x] += v;",
    "for (int k = 0; k < 2; k++) $[2 * i + k] ^= v;",
    "for (int k = 0; k <= 2; k++) $[2 * i + k] += v;",
    "for (int k = i; k < 5000; k += 2048) $[k] += v;",
    "((global uchar *)$)[#] = v;",
    "vstore2((uint2)(v, i), #, $);",
    "atomic_add(&$[#], v);",
    "atomic_max(&$[#], v);",
    "atomic_xchg(&$[#], v);",
    "if (v & 1) $[atomic_inc(&$[0]) & 4095] = i;",
    "add_float(&$[#], i * 0.37f);",
    "v += slowly(&$[#], v);",
    "{ global uint *held[2] = {$, $}; held[v & 1][#] += v; }",
    "if (v % 97 == 0) printf(\"%d %u\\n\", i, v);",
    "barrier(CLK_GLOBAL_MEM_FENCE);",
  };

  private static final String FRAME =
      """
      #define W get_global_size(0)
      #define H get_global_size(1)
      void add_float(global uint *sum, float term) {
        uint old;
        do old = *sum;
        while (atomic_cmpxchg(sum, old, as_uint(as_float(old & 0x4fffffff) + term)) != old);
      }
      #define TEN(s) s s s s s s s s s s
      uint slowly(global uint *p, uint v) { // Too long to be inlined.
        if (v == 12345) { TEN(TEN(v = v * v + (v >> 3) + 1;)) }
        return *p += v;
      }
      kernel void k(global uint *a, global uint *b, global uint *c) {
        int x = get_global_id(0), y = get_global_id(1), i = y * W + x;
        int g = get_group_id(1) * get_num_groups(0) + get_group_id(0);
        uint v = i * 2654435761u >> 7;
        v++; // @start
      %s}
      """;

  public final String source;
  public final Fixture fixture;
  public final Launch launch;
  private final Random random;
  private final List<int[]> initial = new ArrayList<>();

  public RandomSharingKernel(long seed) {
    random = new Random(seed * 7919);
    StringBuilder body = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      for (char symbol : pick(STATEMENTS).toCharArray()) {
        body.append(
            switch (symbol) {
              case '$' -> pick(BUFFERS);
              case '#' -> pick(random.nextInt(3) == 0 ? SHARED_PLACES : OWN_PLACES);
              default -> String.valueOf(symbol);
            });
      }
      body.append('\n');
    }
    source = FRAME.formatted(body);
    NdRange range =
        random.nextBoolean()
            ? new NdRange(new long[1], new long[] {2048}, new long[] {random.nextInt(8, 17)})
            : new NdRange(new long[2], new long[] {64, 32}, new long[] {4, 2 << seed % 4});
    fixture = new Fixture(source, range, ELEMENTS);
    List<Argument> arguments = new ArrayList<>(fixture.launch.arguments());
    Buffer first = fixture.buffers.getFirst();
    if (random.nextInt(4) == 0) {
      Buffer alias = random.nextBoolean() ? first : first.slice(128, first.size() - 128);
      arguments.set(1, new Argument.Memory(alias, Access.READ_WRITE));
    }
    launch = new Launch(fixture.launch.kernel(), range, arguments, 1);
    initial.addAll(buffers());
  }

  private String pick(String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  public List<int[]> buffers() {
    return List.of(fixture.ints(0), fixture.ints(1), fixture.ints(2));
  }

  public void reset() {
    for (int buffer = 0; buffer < initial.size(); buffer++) {
      fixture.buffers.get(buffer).segment().copyFrom(MemorySegment.ofArray(initial.get(buffer)));
    }
    fixture.printed.setLength(0);
  }
}
