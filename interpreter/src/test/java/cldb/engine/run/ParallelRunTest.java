package cldb.engine.run;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Unwritten;
import cldb.engine.sharing.RandomSharingKernel;
import cldb.engine.sharing.Sharing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Waves give the result of the plain order, wherever a clock would have put them. */
class ParallelRunTest {
  private static final int SEEDS = Integer.getInteger("seeds", 40);

  /** Takes waves of one length, whatever they cost. */
  private static final class Stubborn extends Pace {
    private final long groups;

    Stubborn(long groups) {
      super(2);
      this.groups = groups;
    }

    @Override
    public synchronized Stretch next(long left, int groupSize, BooleanSupplier awaitsVectors) {
      return new Stretch(groups > 1, groups > 1 ? Math.min(left, groups) : left);
    }
  }

  private static BoundLaunch bind(Launch launch, Tier tier) {
    return new BoundLaunch(launch, new Settings(Set.of(CheckKind.OUT_OF_BOUNDS), tier));
  }

  private static List<FaultCount> run(Launch launch, Fixture output, Tier tier, long perWave) {
    try (BoundLaunch bound = bind(launch, tier)) {
      return new ParallelRun(bound, output, tier == Tier.INTERPRETER)
          .run(0, launch.range().groupCount(), new Stubborn(perWave))
          .counts();
    }
  }

  private static List<?> resultOf(RandomSharingKernel kernel, Tier tier, long perWave) {
    String faults = run(kernel.launch, kernel.fixture, tier, perWave).toString();
    List<Integer> hashes = kernel.buffers().stream().map(Arrays::hashCode).toList();
    List<?> result = List.of(faults, hashes, kernel.fixture.printed.toString());
    kernel.reset();
    return result;
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void wavesOfAnyLengthChangeNoBytePrintOrFault(Tier tier) {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomSharingKernel kernel = new RandomSharingKernel(2000 + seed);
      assertThat(resultOf(kernel, tier, 8 << seed % 6))
          .as("seed %d:%n%s", seed, kernel.source)
          .isEqualTo(resultOf(kernel, Tier.INTERPRETER, 1));
    }
  }

  private static BoundLaunch bindChecked(Launch launch) {
    Set<CheckKind> checks =
        Set.of(CheckKind.DATA_RACE, CheckKind.SAME_VALUE_RACE, CheckKind.UNINITIALIZED);
    return new BoundLaunch(launch, new Settings(checks, Tier.INTERPRETER));
  }

  private static String faultsWithOneShadow(Launch launch, Fixture output) {
    try (BoundLaunch bound = bindChecked(launch)) {
      long groups = launch.range().groupCount();
      Wave inOrder = new Wave(bound, 0, groups, Sharing.NONE, output, Stops.AT_HALT);
      inOrder.run(Optional.empty(), 1);
      return inOrder.faults().counts().toString();
    }
  }

  private static String faultsOnAllCores(Launch launch, Fixture output) {
    try (BoundLaunch bound = bindChecked(launch)) {
      ParallelRun run = new ParallelRun(bound, output, true);
      return run.run(0, launch.range().groupCount()).counts().toString();
    }
  }

  @Test
  void checksFindOnAllCoresWhatTheyFindOnOne() {
    for (int seed = 0; seed < SEEDS / 2; seed++) {
      RandomSharingKernel kernel = new RandomSharingKernel(3000 + seed);
      String expected = faultsWithOneShadow(kernel.launch, kernel.fixture);
      kernel.reset();
      assertThat(faultsOnAllCores(kernel.launch, kernel.fixture))
          .as("seed %d:%n%s", seed, kernel.source)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "local int t[8]; t[i % 8] = i; a[i] = t[(i + 1) % 8];|no barrier",
        "a[i] = i; a[i ^ 1] += 1;|no barrier",
        "if (i % 8 == 0) a[0] = i;|different work-groups",
        "if (i == 4095) a[0] = 1; else b[i] = a[0];|different work-groups",
        "atomic_inc(b);|nobody has written"
      })
  void racesAndUnsetValuesAreCountedAlikeOnAllCores(String body, String words) {
    String source = "kernel void k(global int *a, global int *b) { int i = get_global_id(0); %s }";
    NdRange range = new NdRange(new long[1], new long[] {4096}, new long[] {8});
    List<String> found = new ArrayList<>();
    for (boolean onAllCores : List.of(false, true)) {
      Fixture fixture = new Fixture(source.formatted(body), range, 4096);
      fixture.buffers.getLast().setUnwritten(new Unwritten(ByteRanges.of(0, 4), () -> "b"));
      found.add(
          onAllCores
              ? faultsOnAllCores(fixture.launch, fixture)
              : faultsWithOneShadow(fixture.launch, fixture));
    }
    assertThat(found.getLast()).contains(words).isEqualTo(found.getFirst());
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void aGroupThatWouldLoopForEverOnAValueOutOfOrderEnds(Tier tier) {
    Fixture fixture =
        new Fixture(
            """
            kernel void k(global uint *a) {
              uint i = get_global_id(0), before = i == 0 ? 100 : a[i - 1], x = i;
              for (int k = 0; k < 20000; k++) x = x * 3 + 1;
              while (before < 100) x++;
              a[i] = before + 1 + (x == 7 && i > 64);
            }
            """,
            64,
            1);
    run(fixture.launch, fixture, tier, 8);
    assertThat(fixture.ints(0)[63]).isEqualTo(164);
  }

  /** The image is 60 by 60, and the range 64 by 64. Early groups are the slow ones. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "x; y; true; 59; 3835",
        "get_image_height(out) - 1 - y; x; true; 0; 59",
        "x; y % 60; false; 3899; 3835",
        "x / 32 * 59; y / 32 * 59; false; 2047; 4095"
      })
  void theLastWorkItemToWriteAPixelWins(String x, String y, boolean isProved, int top, int bottom) {
    String source =
        """
        kernel void k(write_only image2d_t out) {
          int x = get_global_id(0), y = get_global_id(1);
          uint slow = 1;
          for (int k = 0; k < 64 - y; k++) slow = slow * 3 | 1;
          write_imagei(out, (int2)(%s, %s), (int4)(y * 64 + x + (slow == 0)));
        }
        """
            .formatted(x, y);
    NdRange range = new NdRange(new long[2], new long[] {64, 64}, new long[] {8, 2});
    for (Tier tier : List.of(Tier.INTERPRETER, Tier.JVM)) {
      Fixture fixture = new Fixture(source, range, 60 * 60);
      Buffer pixels = fixture.buffers.getFirst();
      int order = ChannelOrder.R.code();
      int type = ChannelType.SIGNED_INT32.code();
      Image image = new Image(pixels, Image.Shape.IMAGE_2D, order, type, 4, 60, 60, 1, 240, 14400);
      Launch launch =
          new Launch(
              fixture.launch.kernel(),
              range,
              List.of(new Argument.ImageMemory(image, Access.WRITE_ONLY)),
              1);
      try (BoundLaunch bound = bind(launch, tier)) {
        assertThat(Sharing.of(bound, List.of()).isHarmless()).isEqualTo(isProved);
      }
      run(launch, fixture, tier, range.groupCount());
      assertThat(pixels.segment().getAtIndex(JAVA_INT, 59)).isEqualTo(top);
      assertThat(pixels.segment().getAtIndex(JAVA_INT, 60 * 60 - 1)).isEqualTo(bottom);
    }
  }
}
