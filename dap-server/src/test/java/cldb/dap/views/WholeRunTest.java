package cldb.dap.views;

import static cldb.dap.Fixtures.FAULTS;
import static cldb.dap.Fixtures.lineOf;
import static cldb.dap.ScriptHost.SCRIPT;
import static cldb.dap.ScriptHost.STEPS;
import static cldb.dap.ScriptHost.scripted;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.dap.Editor;
import cldb.dap.Fixtures;
import cldb.dap.Json;
import cldb.dap.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The requests and events behind the views of a whole run. */
class WholeRunTest extends Scenario {
  private static final Json INTS = Json.of("scalar", "int", "channels", 1, "count", 16);

  @Test
  void listsLaunchesAndTransfersWithFindingsAndGoesToEach() {
    editor.request("setExceptionBreakpoints", "filters", List.of());
    runToTell("overrun A A 3", "write A 2 9", "overrun A A 0", "overrun A A 1", "tell B A 2");
    assertThat(editor.event("cldb/fault").get("body").number("line"))
        .isEqualTo(lineOf(STEPS, "overrun"));
    Json page = editor.request("cldb/launches", "count", 99);
    assertThat(page.get("current").text("name")).isEqualTo("tell");
    assertThat(rows("findingsOnly", true))
        .extracting(row -> row.number("launch"))
        .containsExactly(1, 3);
    assertThat(editor.console(":launches out-of-bounds")).hasLineCount(2);

    editor.request(
        "cldb/goTo", "command", rows("findingsOnly", true).getLast().number("index"), "finding", 0);
    assertThat(editor.stopped().text("reason")).isEqualTo("exception");
    assertThat(editor.value("@launch * 100 + get_global_id(0)")).isEqualTo("315");
    assertThat(editor.request("cldb/stop").flag("past")).isTrue();

    Json write = rows("filter", "writebuffer").getFirst();
    assertThat(write.get("line").number("number")).isEqualTo(lineOf(SCRIPT, "write"));
    editor.request("cldb/goTo", "command", write.number("index"));
    editor.stopped();
    assertThat(editor.frames().getFirst().text("name")).isEqualTo("clEnqueueWriteBuffer");
    assertThat(editor.request("cldb/stop").flag("past")).isTrue();
    assertThat(cell(INTS.with("buffer", "buffer#1"), 2)).isEqualTo("9");

    editor.request("cldb/goTo", "command", page.get("current").number("index"));
    editor.stopped();
    assertThat(editor.value("@launch")).isEqualTo("4");
    assertThat(editor.request("cldb/stop").flag("past")).isFalse();
    assertThat(editor.refusal("cldb/goTo", "command", 999)).contains("no longer holds");
    assertThat(editor.refusal("cldb/goTo", "command", write.number("index"), "finding", 0))
        .contains("no finding 0");
  }

  @Test
  void goesToEachHopOfAnOrigin() {
    runToTell("write C 5 41", "move D C 0", "copy A D 5", "tell B A 2");
    assertThat(editor.refusal("cldb/origin")).contains("no value has been followed");
    editor.go(":origin from[6]");
    assertThat(editor.request("cldb/stop").flag("atOrigin")).isTrue();
    Json way = editor.request("cldb/origin");
    assertThat(way.list("hops").getFirst().text("what")).startsWith("copied from buffer#2");

    for (Json hop : way.list("hops").stream().skip(1).toList()) {
      editor.request("cldb/goTo", "hop", hop.number("number"));
      editor.stopped();
      assertThat(hop.text("where"))
          .isEqualTo("launch 1, work-item (5,0,0), steps.cl:" + editor.line());
      assertThat(editor.value("@launch * 100 + get_global_id(0)")).isEqualTo("105");
    }
    assertThat(way.list("hops"))
        .extracting(hop -> hop.text("what"))
        .contains("return value; // @same");
    editor.request("cldb/goTo", "hop", 0);
    editor.stopped();
    assertThat(editor.frames().getFirst().text("name")).isEqualTo("clEnqueueCopyBuffer");
    editor.request("cldb/goTo", "hop", way.number("end"));
    editor.stopped();
    assertThat(editor.frames().getFirst().text("name")).isEqualTo("clEnqueueWriteBuffer");
    assertThat(editor.request("cldb/buffers").list("buffers"))
        .as("no kernel has had it yet")
        .extracting(buffer -> buffer.text("type"))
        .containsExactly("global int");
    assertThat(editor.refusal("cldb/goTo", "hop", -1)).contains("no hop -1");
  }

  @Test
  void hopIsTheCallThatPassedTheValueAndIsRefusedAfterAnEdit() throws Exception {
    Path source =
        Files.writeString(
            scratch.resolve("twice.cl"),
            """
            int same(int value) {
              return value; // @same
            }
            kernel void twice(global int *out) {
              int first = same(7);
              int second = same(8);
              out[0] = first; // @store
            }
            """);
    editor.runTo(Fixtures.kernel(source, "twice", 1, 1, "out: {count: 1}"), source, "store", "");
    editor.go(":origin first");
    Json hop =
        editor.request("cldb/origin").list("hops").stream()
            .filter(it -> it.text("what").startsWith("return"))
            .findFirst()
            .orElseThrow();
    editor.request("cldb/goTo", "hop", hop.number("number"));
    editor.stopped();
    editor.assertAt(source, "same");
    assertThat(editor.value("value")).isEqualTo("7");

    assertThat(editor.request("cldb/map", "expression", "value").number("high")).isEqualTo(7);
    editor.console("value = 9");
    assertThat(editor.request("cldb/map", "expression", "value").number("high")).isEqualTo(9);
    editor.request("cldb/goTo", "hop", 0);
    assertThat(editor.stopped().text("description")).contains("follow the value again");
    assertThat(editor.request("cldb/stop").flag("stayed")).isTrue();
    editor.step("next");
    assertThat(editor.request("cldb/stop").flag("stayed")).isFalse();
  }

  @Test
  void showsBufferThatTheLaunchLacksAndFindsItsWriter() {
    runToTell("plant C C 9", "grow D D 1", "tell B A 2");
    List<Json> buffers = editor.request("cldb/buffers").list("buffers");
    assertThat(buffers)
        .extracting(buffer -> buffer.text("name"))
        .startsWith("to", "from", "buffer#1", "buffer#2");
    assertThat(buffers.get(2).object().get("parameters"))
        .hasToString("[\"plant.to\",\"plant.from\"]");
    assertThat(cell(INTS.with("buffer", "buffer#1"), 5)).isEqualTo("-9");

    editor.reply(editor.send("cldb/writer", INTS.with("buffer", "buffer#1", "index", 5)));
    assertThat(editor.stopped().text("description"))
        .contains("(5,0,0) stored to buffer#1[5] here: -9");
    editor.assertAt(STEPS, "plant");
  }

  @Test
  void anotherAdapterShowsTheBuffersThatTheRunLeft() throws Exception {
    Path folder = scratch.resolve("kept");
    editor.request("cldb/keep", "folder", folder, "bytes", 64, "first", "tell.to");
    runToTell("plant A A 9", "tell B A 2");
    editor.finish();
    Json end = editor.event("cldb/runEnded").get("body");
    assertThat(end.number("leftOut")).isEqualTo(1);
    assertThat(end.get("launches").list("rows"))
        .extracting(row -> row.text("name"))
        .contains("plant", "tell", "clEnqueueReadBuffer");

    editor.close();
    editor = new Editor();
    Json query = INTS.with("kept", end.text("kept"), "buffer", "buffer#2");
    assertThat(editor.request("cldb/buffers", "kept", folder).list("buffers")).hasSize(1);
    assertThat(cell(query, 5)).isEqualTo("-18");
    assertThat(editor.reply(editor.send("cldb/writer", query)).text("message"))
        .contains("the run has ended");
    assertThat(editor.refusal("cldb/buffers", "kept", scratch))
        .contains("cannot read the run's buffers");
  }

  @Test
  void raceNamesItsOtherAccess() {
    editor.start(
        Fixtures.kernel(FAULTS, "race", 4, 4, "out: {count: 4}, scratch: {count: 4}")
            .with("like", "cldb"));
    editor.stopped();
    Json stop = editor.request("cldb/stop");
    assertThat(
            List.of(
                stop.get("fault").number("line"), stop.get("fault").get("related").number("line")))
        .containsExactlyInAnyOrder(lineOf(FAULTS, "race_read"), lineOf(FAULTS, "race_write"));
    assertThat(stop.get("launch").get("profile").text("name")).isEqualTo("cldb");
    assertThat(editor.request("cldb/checks").list("checks"))
        .extracting(check -> check.text("kind") + " " + check.text("state"))
        .contains("data-race in spots", "out-of-bounds on", "leak off");
  }

  @Test
  void tellsWhichFilesHaveEditsAndWhichItSaved() throws Exception {
    Path header = Files.writeString(scratch.resolve("n.h"), "#define N 1\n");
    Path source =
        Files.writeString(
            scratch.resolve("k.cl"),
            "#include \"n.h\"\nkernel void k(global int *a) { a[0] = N; }\n");
    editor.start(
        Fixtures.kernel(source, "k", 1, 1, "a: {count: 1, save: 'a.npy'}")
            .with("cwd", scratch, "stopOnEntry", true, "like", "amd"));
    editor.stopped();
    assertThat(editor.request("cldb/stop").get("launch").get("profile").number("subGroupSize"))
        .isEqualTo(64);
    assertThat(List.of(source, header)).noneMatch(this::isEdited);
    Files.writeString(header, "#define N 2\n");
    assertThat(List.of(source, header)).filteredOn(this::isEdited).containsExactly(header);
    editor.console(":reload");
    assertThat(editor.ended()).isZero();
    assertThat(editor.event("cldb/saved").get("body").text("path"))
        .isEqualTo(scratch.resolve("a.npy").toString());
    assertThat(editor.output()).contains("saved " + scratch.resolve("a.npy"));
  }

  @Test
  void tellsOfFaultAgainInCodeThatWasReloadedInTheHost() throws Exception {
    Path source = Files.copy(STEPS, scratch.resolve("steps.cl"));
    editor.request("setExceptionBreakpoints", "filters", List.of("api-error"));
    editor.start(scripted(source, "", "overrun A A 1", "fail A", "overrun A A 2"));
    editor.stopped();
    assertThat(editor.event("cldb/fault").get("body").text("kind")).isEqualTo("out-of-bounds");
    Files.writeString(source, Files.readString(source) + "// edited\n");
    editor.console(":reload");
    editor.request("continue");
    assertThat(editor.event("cldb/fault", "terminated").text("event")).isEqualTo("cldb/fault");
  }

  @Test
  void objectsNameTheirCallsAndFilteredTraceOpensAtOne() {
    runToTell(
        Stream.concat(Stream.generate(() -> "grow A A 1").limit(9), Stream.of("tell B A 2"))
            .toArray(String[]::new));
    Json buffer =
        editor.request("cldb/host").list("objects").stream()
            .filter(object -> object.text("id").equals("buffer#1"))
            .findFirst()
            .orElseThrow();
    assertThat(buffer.text("createdIn")).isEqualTo("clCreateBuffer");
    assertThat(buffer.get("line").number("number")).isEqualTo(lineOf(SCRIPT, "create"));
    assertThat(editor.console(":objects"))
        .contains("made by = clCreateBuffer (call " + buffer.number("createdBy"));

    int call = rows("filter", "launch 5").getFirst().number("call");
    Json page = editor.request("cldb/trace", "filter", "NDRange", "count", 3, "around", call);
    assertThat(page.number("start")).isEqualTo(3);
    assertThat(page.list("calls").get(1).number("number")).isEqualTo(call);
  }

  private void runToTell(String... commands) {
    editor.runTo(scripted(STEPS, "", commands), STEPS, "tell", "@(0)");
  }

  private List<Json> rows(Object... query) {
    return editor
        .reply(editor.send("cldb/launches", Json.of("count", 99).with(query)))
        .get("body")
        .list("rows");
  }

  private String cell(Json query, int index) {
    Json reply = editor.reply(editor.send("cldb/table", query));
    assertThat(reply.text("message")).isEmpty();
    return reply.get("body").list("rows").get(index).object().get("cells").getAsString();
  }

  private boolean isEdited(Path file) {
    return editor.request("cldb/edited", "path", file).flag("edited");
  }
}
