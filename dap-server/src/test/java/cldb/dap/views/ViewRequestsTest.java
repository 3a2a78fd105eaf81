package cldb.dap.views;

import static cldb.dap.Fixtures.GROUPS;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.dap.Fixtures;
import cldb.dap.Json;
import cldb.dap.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewRequestsTest extends Scenario {
  private static final Json REDUCE =
      Fixtures.kernel(
          GROUPS,
          "reduce",
          64,
          16,
          "in: {count: 64, range: [0, 1]}, sums: {count: 4}, scratch: {count: 16}");

  @Test
  void describesTheStopAndMapsTheRange() {
    editor.runTo(REDUCE, GROUPS, "result", "@(16)");
    editor.request("cldb/pin", "pinned", true);
    Json launch = editor.request("cldb/stop").get("launch");
    assertThat(launch.object().get("workItem")).hasToString("[16,0,0]");
    assertThat(launch.flag("pinned")).isTrue();
    assertThat(launch.list("buffers"))
        .extracting(buffer -> buffer.text("name"))
        .containsExactly("in", "sums", "scratch");

    Json map = editor.request("cldb/map", "expression", "get_group_id(0) * 10");
    assertThat(map.object().get("counts")).hasToString("[60,4,0,0,0]");
    assertThat(map.number("high")).isEqualTo(30);
    assertThat(editor.refusal("cldb/map", "expression", "nothing")).contains("nothing");
    assertThat(editor.value("get_global_id(0)")).isEqualTo("16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"interpreter", "jvm"})
  void mapsTheSameTurnOfALoopInEveryWorkItem(String tier) {
    var widen = Fixtures.kernel(GROUPS, "widen", 16, 8, "tree: {count: 8}");
    editor.runTo(widen.with("tier", tier), GROUPS, "passed", "@(0) && width == 4");
    // Work-item 0 comes here for the third time, and work-item 3 for the first.
    Json map = editor.request("cldb/map", "expression", "width");
    assertThat(map.object().get("counts")).hasToString("[8,8,0,0,0]");
    assertThat(List.of(map.number("low"), map.number("high"))).containsOnly(4);
  }

  @Test
  void mapsTheLineOfTheFrameThatIsGiven() {
    editor.runTo(
        Fixtures.kernel(GROUPS, "widen", 16, 8, "tree: {count: 8}"),
        GROUPS,
        "passed",
        "@(0) && width == 4");
    int caller = editor.frames().get(1).number("id");
    // All come to the call, but only half to the line inside it.
    Json map = editor.request("cldb/map", "expression", "width + again", "frameId", caller);
    assertThat(map.object().get("counts")).hasToString("[0,16,0,0,0]");
    assertThat(List.of(map.number("low"), map.number("high"))).containsOnly(4);
    assertThat(editor.refusal("cldb/map", "expression", "width + again")).contains("again");
  }

  @Test
  void marksWhatChangedAndGoesToItsWriter() {
    editor.runTo(REDUCE, GROUPS, "load", "@(18)");
    editor.request("cldb/stop");
    editor.step("next");
    Json table =
        editor.request(
            "cldb/table",
            "buffer",
            "scratch",
            "scalar",
            "int",
            "channels",
            1,
            "start",
            1,
            "count",
            2);
    assertThat(table.object().get("rows"))
        .hasToString(
            "[{'index':1,'cells':['17'],'changed':[false]},{'index':2,'cells':['18'],'changed':[true]}]"
                .replace('\'', '"'));

    editor.request("cldb/writer", "buffer", "sums", "scalar", "int", "channels", 1, "index", 0);
    editor.stopped();
    assertThat(editor.line()).isEqualTo(Fixtures.lineOf(GROUPS, "result"));
    assertThat(editor.value("get_global_id(0)")).isEqualTo("0");
  }

  @Test
  void showsStructsByField() throws Exception {
    Path source =
        Files.writeString(
            scratch.resolve("bodies.cl"),
            """
            struct Body { int id; float mass; };
            kernel void weigh(constant struct Body *bodies) {
              float mass = bodies[0].mass; // @read
            }
            """);
    editor.runTo(
        Fixtures.kernel(
            source, "weigh", 1, 1, "bodies: {values: [{id: 1, mass: 1}, {id: 7, mass: 2.5}]}"),
        source,
        "read",
        "");
    String type =
        editor.request("cldb/stop").get("launch").list("buffers").getFirst().text("scalar");
    Json table =
        editor.request(
            "cldb/table",
            "buffer",
            "bodies",
            "scalar",
            type,
            "channels",
            1,
            "start",
            1,
            "count",
            9);
    assertThat(table.object().get("columns")).hasToString("[\"id\",\"mass\"]");
    assertThat(table.list("rows").getFirst().object().get("cells")).hasToString("[\"7\",\"2.5\"]");
    Json plot = editor.request("cldb/plot", "buffer", "bodies", "scalar", type, "channels", 1);
    assertThat(plot.list("buckets").get(1).object().get("high")).hasToString("[7.0,2.5]");
  }

  @Test
  void refusesWhatDoesNotExist() {
    assertThat(editor.refusal("cldb/stop")).contains("not stopped");
    editor.runTo(REDUCE, GROUPS, "load", "");
    assertThat(editor.refusal("cldb/table", "buffer", "gone")).contains("no buffer 'gone'");
    assertThat(editor.refusal("cldb/picture", "buffer", "in", "scalar", "int", "channels", 0))
        .contains("1 to 64 channels");
    assertThat(
            editor.refusal(
                "cldb/writer", "buffer", "in", "scalar", "int", "channels", 1, "index", 64))
        .contains("no element 64");
  }

  @Test
  void answersWhateverNumbersItIsGiven() {
    editor.runTo(Fixtures.hosted(GROUPS, "", "search 16 16 0 A:16"), GROUPS, "hash", "@(3)");
    var random = new Random(3);
    long[] numbers = {
      Long.MIN_VALUE, Integer.MIN_VALUE, -1, 0, 1, 3, 17, 64, Integer.MAX_VALUE, Long.MAX_VALUE
    };
    LongSupplier any = () -> numbers[random.nextInt(numbers.length)];
    for (int round = 0; round < 200; round++) {
      Json window = Json.of();
      for (String name : List.of("x", "y", "width", "height")) {
        window = window.with(name, any.getAsLong());
      }
      Json query = Json.of("buffer", "out", "scalar", "double", "expression", "hash");
      for (String name : List.of("start", "count", "width", "around")) {
        query = query.with(name, any.getAsLong());
      }
      query = query.with("window", window, "channels", List.of(1, 3, 64).get(round % 3));

      for (String view : List.of("table", "plot", "picture", "map", "trace")) {
        assertThat(editor.reply(editor.send("cldb/" + view, query)).text("message"))
            .as("%s %s", view, query)
            .doesNotContain("internal error");
      }
    }
    assertThat(editor.refusal("cldb/capture", "folder", "\0")).contains("is not a path");
  }

  @Test
  void leadsFromProgramToItsFileAndKeepsTheTraceAtTheEnd() {
    editor.runTo(Fixtures.hosted(GROUPS, "", "search 16 16 0 A:16"), GROUPS, "hash", "@(3)");
    Json program =
        editor.request("cldb/host").list("objects").stream()
            .filter(object -> object.text("kind").equals("program"))
            .findFirst()
            .orElseThrow();
    assertThat(
            editor
                .request("cldb/programSource", "id", program.text("id"))
                .get("source")
                .text("path"))
        .isEqualTo(GROUPS.toString());
    assertThat(editor.request("cldb/trace", "filter", "buildprogram", "count", 5).list("calls"))
        .extracting(call -> call.text("call"))
        .containsExactly("clBuildProgram");

    editor.request("continue");
    assertThat(editor.event("cldb/hostEnded", "terminated").toString())
        .contains("clEnqueueNDRangeKernel", GROUPS.toString());
  }
}
