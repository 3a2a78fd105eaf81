package cldb.dap;

import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.kernel;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BufferCommandsTest extends Scenario {
  private static final String SOURCE =
      """
      typedef struct { char tag; float2 at; union { long big; short parts[2]; }; } Item;
      #define LIMIT 2
      kernel void fill(global float *out, global Item *items, global half *small) {
        int grid[2][2] = {{1, 2}, {3, 4}}, last = 3;
        for (int i = 0; i < 6; i++)
          out[i] = i == 2 ? NAN : i == 4 ? INFINITY : i - 1.5f;
        items[0].big = items[1].big = LONG_MAX;
        items[1].at.y = 5;
        vstore_half(0.5f, 1, small);
        out[0] = 9; // @last
      }
      """;

  @Test
  void statsSumUpNumbersComponentsAndMembers() throws IOException {
    stopInFill();
    assertEquals(
        List.of(
            "out: 6 elements of float",
            "min -1.5 at [0], max inf at [4], sum 3 of the finite, mean 0.75, 1 infinite, 1 NaN,"
                + " the first at [2]"),
        editor.console(":stats out").lines().toList());
    assertContains(editor.console(":stats out[0]@last"), "3 elements", "sum -2 ");
    assertContains(editor.console(":stats out + 5"), "1 elements", "sum 3.5,");
    assertContains(editor.console(":stats grid"), "max 4 at [1][1], sum 10,");
    assertContains(
        editor.console(":stats items"), ".at.y: min 0 at [0].at.y, max 5", "18446744073709551614");
    assertContains(refusal(":stats last"), "no buffer", "fill.out");
  }

  @Test
  void changedListsWhatDiffersFromTheLastStop() throws IOException {
    stopInFill();
    assertContains(editor.console(":changed"), "out: not copied at the last stop");
    editor.step("next");
    assertEquals(
        List.of("out: 1 of 6 elements changed", "  out[0] = 9, was -1.5"),
        editor.console(":changed out").lines().toList());
    assertContains(editor.console(":changed"), "out[0] = 9", "items: 0 of 2 elements changed");
    assertContains(refusal(":changed last"), "no buffer 'last'; it has out, items, small");
  }

  @Test
  void changedFollowsABufferThatTheNextLaunchHasUnderAnotherName() throws IOException {
    Path source =
        write(
            "swap.cl",
            """
            kernel void swap(global int *from, global int *to) {
              to[0] = from[0] + 1; // @store
            }
            """);
    editor.runTo(
        Fixtures.hosted(source, "", "swap 1 1 0 A:1 B:1", "swap 1 1 0 B:1 A:1"),
        source,
        "store",
        "");
    editor.go(":next-launch");
    assertContains(editor.console(":changed"), "from: 1 of 1", "to: 0 of 1");
  }

  @Test
  void findTakesAnyConditionAndChangesNothing() throws IOException {
    stopInFill();
    assertEquals("1 of 6 elements\nout[2] = nan", editor.console(":find isnan(out)"));
    assertEquals(
        "1 of 6 elements\nout[5] = 3.5",
        editor.console(":find out[k] > LIMIT && out[k] < last + 1"));
    assertContains(editor.console(":find items.at > 1"), "1 of 2", "at = (0, 5)");
    assertContains(editor.console(":find items[i].parts[1] == -1"), "2 of 2");
    assertContains(editor.console(":find small > 0"), "small[1] = 0.5");
    assertContains(refusal(":find out[i + 1] > 0"), "element 5");
    assertContains(refusal(":find out[i] = 0"), "cannot assign");
    assertContains(refusal(":find last > 1"), "names no buffer");
    assertEquals("-1.5", editor.value("out[0]"));
  }

  @Test
  void aRunsResultsOutlastIt() throws IOException {
    stopInFill();
    editor.finish();
    assertContains(editor.console(":find out == 9"), "out[0] = 9");
  }

  @Test
  void everyBufferOfAHostCanBeSeenInAnyLaunchAndAtAFailedCall() {
    editor.runTo(
        hosted(
            RENDER,
            "",
            "render 64 16 0 A:64 byte 0",
            "clear 8 8 0 B:8",
            "sobel 8 8 0 A:64 B:8 8 8"),
        RENDER,
        "clear",
        "");
    assertContains(editor.console(":stats out"), "8 elements", "sum 28");
    assertContains(editor.console(":stats render.out"), "64 elements", "max 3976 at [63]");
    editor.step("continue");
    assertEquals("api-error", editor.exception().text("exceptionId"));
    assertContains(editor.console(":stats out"), "8 elements", "sum 0");
    assertContains(editor.console(":stats (uchar4 *)buffer#1"), "64 elements of uchar4");
    assertContains(editor.console(":find buffer#1 < 10"), "2 of 64", "buffer#1[1] = 8");
    editor.finish();
    assertContains(editor.console(":find render.out[i] == 3976"), "render.out[63]");
  }

  @Test
  void saveWritesAFileThatLaunchesReadAndSparesTheirInputs() throws Exception {
    Path source = stopInFill();
    Path saved = scratch.resolve("my out.npy");
    assertContains(editor.console(":save out + 0 \"" + saved + "\""), "saved 6 elements of float");
    assertContains(refusal(":save out " + source), ".npy");
    Path link = Files.createSymbolicLink(scratch.resolve("link.npy"), source);
    assertContains(refusal(":save out " + link), "will not write");
    assertEquals(SOURCE, Files.readString(source, ISO_8859_1));
    reconnect();
    String arguments = "out: {file: '" + saved + "'}, items: {count: 2}, small: {count: 2}";
    editor.start(kernel(source, "fill", 1, 1, arguments).with("stopOnEntry", true));
    editor.stopped();
    assertEquals("3.5", editor.value("out[5]"));
    assertContains(refusal(":save small \"" + saved + "\""), "will not write");
  }

  @Test
  void anImageIsItsPixels() throws IOException {
    Path source =
        write(
            "paint.cl",
            """
            kernel void paint(write_only image2d_t picture) {
              write_imagef(picture, (int2)(1, 1), (float4)(0, 7, 0, 0));
            } // @end
            """);
    String image = "picture: {width: 3, height: 2, channelOrder: 'RGBA', channelType: 'FLOAT'}";
    editor.runTo(kernel(source, "paint", 1, 1, image), source, "end", "");
    assertContains(editor.console(":find picture.y > 0"), "picture[4] = (0, 7, 0, 0)");
    editor.finish();
    editor.console(":save picture " + scratch.resolve("picture.npy"));
    assertContains(Files.readString(scratch.resolve("picture.npy"), ISO_8859_1), "(2, 3, 4");
  }

  private Path stopInFill() throws IOException {
    Path source = write("fill.cl", SOURCE);
    String arguments = "out: {count: 6}, items: {count: 2}, small: {count: 2}";
    editor.runTo(kernel(source, "fill", 1, 1, arguments), source, "last", "");
    return source;
  }

  private String refusal(String line) {
    return editor.refusal("evaluate", "expression", line, "context", "repl");
  }
}
