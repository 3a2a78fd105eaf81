package cldb.engine.run;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;
import cldb.engine.loops.LoopTwins;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.SvmAllocation;
import cldb.engine.memory.SvmSpace;
import cldb.engine.sharing.Sharing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pointers that are a host's addresses, on both tiers and on all cores. */
class SvmRunTest {
  private static final int ITEMS = 4096;

  private final SvmSpace space = new SvmSpace();
  private final List<SvmAllocation> svm = new ArrayList<>();

  private SvmAllocation allocate(long bytes) {
    long address = space.takeWindow(bytes).orElseThrow();
    svm.add(
        new SvmAllocation(
            "svm#" + (svm.size() + 1), address, Buffer.collected(bytes), Access.READ_WRITE));
    return svm.getLast();
  }

  private Launch launch(String source, long... addresses) {
    Launch plain = new Fixture(source, ITEMS, 16).launch;
    List<Argument> arguments = new ArrayList<>();
    for (long address : addresses) {
      arguments.add(new Argument.SvmPointer(address));
    }
    return new Launch(plain.kernel(), plain.range(), arguments, svm, 1, 1);
  }

  private static List<String> faults(Launch launch, Settings.Tier tier) {
    var settings = new Settings(CheckKind.defaults(), tier).without(Spots.KINDS);
    return new PlainRun(launch, settings, _ -> {})
        .run().stream().map(fault -> fault.first().message()).toList();
  }

  @ParameterizedTest
  @EnumSource
  void groupsThatMeetThroughStoredPointersGiveThePlainOrdersResult(Settings.Tier tier) {
    SvmAllocation table = allocate(ITEMS * Long.BYTES);
    SvmAllocation cells = allocate(3 * Integer.BYTES);
    int[] expected = new int[3];
    for (int i = 0; i < ITEMS; i++) {
      table.buffer().segment().setAtIndex(JAVA_LONG, i, cells.address() + i % 3 * Integer.BYTES);
      expected[i % 3] = 31 * expected[i % 3] + i;
    }
    String source =
        """
        kernel void k(global uint *global *table) {
          global uint *cell = table[get_global_id(0)];
          *cell = 31 * *cell + get_global_id(0);
        }
        """;
    assertThat(faults(launch(source, table.address()), tier)).isEmpty();
    assertThat(cells.buffer().segment().toArray(JAVA_INT)).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void oneCodeServesPointersToTheStartTheMiddleAndNothing(Settings.Tier tier) {
    SvmAllocation a = allocate(ITEMS * Integer.BYTES);
    Launch first =
        launch("kernel void k(global int *a) { a[(int)get_global_id(0) - 1] += 1; }", a.address());
    assertThat(faults(first, tier)).singleElement().asString().contains("a[-1]", "argument 'a'");
    assertThat(faults(pointingTo(first, a.address() + 4), tier)).isEmpty();
    assertThat(faults(pointingTo(first, a.address() + 8), tier))
        .singleElement()
        .asString()
        .contains("svm#1[4096]");
    assertThat(faults(pointingTo(first, 0x7ffd_0000_0000L), tier))
        .singleElement()
        .asString()
        .contains("plain host address");
    assertThat(faults(pointingTo(first, space.takeWindow(4).orElseThrow() + 4), tier))
        .singleElement()
        .asString()
        .contains("has been freed or was not passed");
    assertThat(a.buffer().segment().toArray(JAVA_INT)).startsWith(2, 3, 3).endsWith(3, 2);
  }

  @ParameterizedTest
  @EnumSource
  void argumentsInOneAllocationKeepTheirOwnDistances(Settings.Tier tier) {
    SvmAllocation a = allocate(3 * ITEMS * Integer.BYTES);
    String source =
        """
        kernel void k(global int *low, global void *high) {
          int i = get_global_id(0);
          low[i] += i;
          barrier(CLK_GLOBAL_MEM_FENCE);
          ((global int *)high)[-i] += low[i ^ 1];
        }
        """;
    Launch first = launch(source, a.address() + 4, a.end() - 4);
    assertThat(faults(first, tier)).isEmpty();
    assertThat(faults(pointingTo(first, a.address() + 8, a.end() - 8), tier)).isEmpty();
    assertThat(a.buffer().segment().toArray(JAVA_INT)).startsWith(0, 0, 1, 3).endsWith(4, 3, 1);
    assertThat(faults(pointingTo(first, a.address() + 8, a.end() - 6), tier))
        .isNotEmpty()
        .allMatch(message -> message.contains("align"));
  }

  @Test
  void aCompiledLoopFollowsAddressesAsTheInterpreterDoes() {
    String source =
        """
        kernel void k(global int *a, global int *b) {
          if (get_global_id(0) > 0) return;
          for (int i = 0; i < 40000; i++) (i & 64 ? a : b)[i == 30000 ? 4 : i & 3] += i;
        }
        """;
    Launch looped = launch(source, allocate(16).address(), allocate(20).address() + 4);
    List<SvmAllocation> twins =
        svm.stream()
            .map(
                one ->
                    new SvmAllocation(
                        one.name(),
                        one.address(),
                        Buffer.collected(one.buffer().size()),
                        one.access()))
            .toList();
    var twin = new Launch(looped.kernel(), looped.range(), looped.arguments(), twins, 1, 1);
    assertThat(LoopTwins.compare(looped, twin)).isLessThan(20_000);
    for (int i = 0; i < twins.size(); i++) {
      assertThat(svm.get(i).buffer().segment().mismatch(twins.get(i).buffer().segment()))
          .isEqualTo(-1);
    }
  }

  private static Launch pointingTo(Launch launch, long... addresses) {
    return new Launch(
        launch.kernel(),
        launch.range(),
        LongStream.of(addresses).<Argument>mapToObj(Argument.SvmPointer::new).toList(),
        launch.svm(),
        1,
        1);
  }

  @Test
  void aFreedAddressComesBackOnlyWhenAllOthersHaveBeenUsed() {
    long first = space.takeWindow(16).orElseThrow();
    space.giveBackWindow(first, 16);
    for (int i = 1; i < 8192; i++) {
      assertThat(space.takeWindow(16).orElseThrow()).isGreaterThan(first);
    }
    assertThat(space.takeWindow(16)).hasValue(first);
    assertThat(space.takeWindow(16)).isEmpty();
  }

  @Test
  void anIndexThatCanReachAnotherAllocationIsNotTakenForHarmless() {
    long in = allocate(ITEMS * Integer.BYTES).address();
    long out = allocate(ITEMS * Integer.BYTES).address();
    String source =
        "kernel void k(global int *in, global int *out) { int i = get_global_id(0); out[i] = in[%s]; }";
    assertThat(isHarmless(launch(source.formatted("i + 1"), in, out))).isTrue();
    assertThat(isHarmless(launch(source.formatted("i + 1 + " + (out - in) / 4), in, out)))
        .isFalse();
  }

  @Test
  void aVerdictOnABufferOfItsOwnDoesNotHoldForOneThatLiesInSvm() {
    String source =
        """
        kernel void k(global int *in, global long *stored) {
          int i = get_global_id(0);
          ((global int *)stored[0])[i] = in[i + 1];
        }
        """;
    Launch plain = new Fixture(source, ITEMS, 16).launch;
    Buffer shared = allocate(ITEMS * Integer.BYTES).buffer();
    List<Integer> tracked = new ArrayList<>();
    for (Buffer in : List.of(Buffer.collected(shared.size()), shared)) {
      List<Argument> arguments =
          List.of(new Argument.Memory(in, Access.READ_WRITE), plain.arguments().getLast());
      Launch launch = new Launch(plain.kernel(), plain.range(), arguments, svm, 1, 1);
      try (var bound = new BoundLaunch(launch, Settings.defaults())) {
        tracked.add(Sharing.of(bound, List.of()).trackedSlots().size());
      }
    }
    assertThat(tracked).containsExactly(1, 2);
  }

  private static boolean isHarmless(Launch launch) {
    try (var bound = new BoundLaunch(launch, Settings.defaults())) {
      return Sharing.of(bound, List.of()).isHarmless();
    }
  }
}
