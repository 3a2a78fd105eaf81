package cldb.dap.views;

import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.debugger.BufferCopies;
import cldb.debugger.DebugException;
import cldb.debugger.StoppedLaunch;
import cldb.frontend.types.Type;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawingTest {
  @Test
  void cellShowsTheOneNanAmongItsWorkItems() {
    var survey = new WorkItemValues(List.of(2048L, 1000L));
    for (long i = 0; i < survey.count(); i++) {
      survey.value(
          i % 2048,
          i / 2048,
          0,
          FLOAT,
          Float.floatToIntBits(i == 703 * 2048 + 1001 ? Float.NaN : i % 2048));
    }
    Raster raster = Raster.of(survey, survey.width(), null);

    int cell = 175 * 512 + 250;
    assertThat(List.of(raster.step(), raster.columns(), raster.rows()))
        .containsExactly(4, 512, 250);
    assertThat(decoded(raster.marks()).get(cell)).isEqualTo((byte) ItemMark.NOT_FINITE.ordinal());
    assertThat(decoded(raster.picks()).asIntBuffer().get(cell)).isEqualTo(1 + 3 * 4);
    assertThat(raster.counts()).containsExactly(0, 2047999, 0, 1, 0);
    assertThat(raster.high()).isEqualTo(2047);
  }

  @Test
  void windowIsKeptInsideTheRangeAndFaultsOutrankValues() {
    var survey = new WorkItemValues(List.of(4L, 2L, 2L));
    survey.fault(3, 1, 1);
    survey.value(3, 1, 1, INT, 5);
    Raster raster = Raster.of(survey, survey.width(), new Raster.Window(100, 100, 2, 1));
    assertThat(raster.window()).isEqualTo(new Raster.Window(2, 3, 2, 1));
    assertThat(decoded(raster.marks()).array())
        .containsExactly(ItemMark.ABSENT.ordinal(), ItemMark.FAULT.ordinal());
  }

  @Test
  void rangePastTheLimitIsRefused() {
    assertThatThrownBy(() -> new WorkItemValues(List.of(8192L, 8193L)))
        .isInstanceOf(DebugException.class)
        .hasMessageContaining("at most 67108864 work-items");
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "5, 5", "64, 16", "4096, 64", "1000000, 1024"})
  void rowIsWrappedToAboutSquare(long count, long width) {
    assertThat(Raster.squareWidth(count)).isEqualTo(width);
  }

  @Test
  void threeVectorsSkipTheirPaddingAndChangesAreMarkedByComponent() {
    var now = MemorySegment.ofArray(new float[] {1, 2, 3, 0, 4, 9, 6, 0});
    var before = MemorySegment.ofArray(new float[] {1, 2, 3, 0, 4, 5, 6, 0});
    var elements =
        new BufferItems(
            shape(FLOAT.withComponents(3)).layout("float", 3),
            new BufferCopies.Contents(now, before));
    TablePage table = TablePage.of(elements, 1, 10);
    assertThat(table.columns()).containsExactly("x", "y", "z");
    assertThat(table.rows())
        .containsExactly(
            new TablePage.Row(1, List.of("4.0", "9.0", "6.0"), List.of(false, true, false)));
    assertThat(List.of(elements.mark(0), elements.mark(1)))
        .containsExactly(ItemMark.PLAIN, ItemMark.CHANGED);
  }

  @ParameterizedTest
  @CsvSource({
    "char, -1",
    "uchar, 255",
    "uint, 4294967295",
    "long, -1",
    "ulong, 18446744073709551615",
    "half, nan"
  })
  void bytesAreReadAsTheChosenType(String scalar, String text) {
    var bytes = MemorySegment.ofArray(new long[] {-1});
    var items =
        new BufferItems(shape(FLOAT).layout(scalar, 1), new BufferCopies.Contents(bytes, null));
    assertThat(items.text(0, 0)).isEqualTo(text);
  }

  @Test
  void valuesThatNoFloatHoldsKeepAllTheirDigits() {
    var survey = new WorkItemValues(List.of(3L));
    survey.value(0, 0, 0, LONG, -100_010_251);
    survey.value(1, 0, 0, LONG, Long.MAX_VALUE);
    survey.value(2, 0, 0, LONG, 1L << 31);
    LongBuffer exact = decoded(Raster.of(survey, 3, null).exact()).asLongBuffer();
    assertThat(List.of(exact.get(), exact.get(), exact.get()))
        .containsExactly(-100_010_251L, Long.MAX_VALUE, 1L << 31);

    var contents = new BufferCopies.Contents(MemorySegment.ofArray(new int[] {-2}), null);
    var unsigned = new BufferItems(Numbers.packed("uint", 1), contents);
    assertThat(decoded(Raster.of(unsigned, 1, null).exact()).getLong()).isEqualTo(4_294_967_294L);
    assertThat(Raster.of(new BufferItems(Numbers.of(FLOAT), contents), 1, null).exact()).isNull();
  }

  @Test
  void pixelsFollowTheRowPitchAndTheChannelOrder() {
    var pixels = new ImageItems(new StoppedLaunch.Picture(1, 2, 1, 8, "CL_BGRA", "CL_UNORM_INT8"));
    var bytes = MemorySegment.ofArray(new byte[] {0, 0, 0, 0, 9, 9, 9, 9, 0, 0, -1, 51});
    TablePage table =
        TablePage.of(new BufferItems(pixels, new BufferCopies.Contents(bytes, null)), 1, 1);
    assertThat(table.total()).isEqualTo(2);
    assertThat(table.rows().getFirst().cells()).containsExactly("1.0", "0.0", "0.0", "0.2");
  }

  @Test
  void plotKeepsSpikesAndLeavesOutInfinities() {
    float[] values = new float[4 * Plot.BUCKETS];
    values[5] = 70;
    values[6] = Float.POSITIVE_INFINITY;
    var contents = new BufferCopies.Contents(MemorySegment.ofArray(values), null);
    Plot plot = Plot.of(new BufferItems(Numbers.of(FLOAT), contents), 0, 0);
    assertThat(plot.buckets()).hasSize(Plot.BUCKETS);
    assertThat(plot.buckets().get(1))
        .isEqualTo(
            new Plot.Bucket(
                6, ItemMark.NOT_FINITE.ordinal(), List.of(0.0), List.of(70.0), List.of("inf")));
  }

  private static BufferShape shape(Type element) {
    return BufferShape.of(new StoppedLaunch.Buffer("data", "global", element, 0, 32, null));
  }

  private static ByteBuffer decoded(String base64) {
    return ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
