package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.RENDER_SUM;
import static cldb.dap.Fixtures.host;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.lineOf;
import static cldb.dap.Fixtures.read;
import static cldb.dap.Fixtures.render;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SourceMappingTest extends Scenario {
  private void stopOnEntry(Json configuration) {
    editor.start(configuration.with("stopOnEntry", true));
    editor.stopped();
  }

  @Test
  void mapsAQuotedPathWithSpaces() throws IOException {
    Path generated = write("Kernels Generated/kernel__Renderer.cl", read(RENDER));
    stopOnEntry(hosted(RENDER, " -g -p \"" + generated + "\"", RENDER_256));
    editor.assertAt(generated, "first");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), RENDER_SUM);
  }

  @Test
  void mapsAWindowsPathToAFileAsWindowsSavesIt() throws IOException {
    Path built = write("built.txt", "// caf\u00c3\u00a9\n" + read(RENDER));
    Path saved =
        write(
            "Kernels/Curve.cl",
            "\u00ef\u00bb\u00bf// caf\u00e9\r\n" + read(RENDER).strip().replace("\n", "\r\n"));
    stopOnEntry(hosted(built, "-g -s kernels\\\\curve.CL", RENDER_256).with("cwd", scratch));
    editor.assertAt(saved, "first");
  }

  @Test
  void findsAFileByItsTextBetweenOtherStrings() throws IOException {
    Path joined =
        write(
            "joined.txt",
            "#define FROM_THE_HOST 1\n\nconstant int before = 1; "
                + read(RENDER).strip()
                + " constant int after = 2;");
    editor.runTo(hosted(joined, "", RENDER_256), RENDER, "store", "");
    editor.assertAt(RENDER, "store");
  }

  @Test
  void findsAFileInTheHostsWorkingDirectoryWithNoBreakpointInIt() throws IOException {
    Path source = write("mine.cl", Fixtures.read(RENDER));
    write("empty.cl", "");
    write("other.cl", Fixtures.read(Fixtures.GROUPS));
    stopOnEntry(hosted(source, "", RENDER_256).with("cwd", scratch));
    editor.assertAt(source, "first");
  }

  @Test
  void prefersTheNamedFileToACopyInTheWorkingDirectory() throws IOException {
    write("copy.cl", Fixtures.read(RENDER));
    Path joined = write("joined.txt", Fixtures.read(RENDER) + "kernel void more(void) {}\n");
    stopOnEntry(hosted(joined, "-s " + RENDER, RENDER_256).with("cwd", scratch));
    editor.assertAt(RENDER, "first");
  }

  @Test
  void findsAKernelThatTheHostsSourceHoldsAsAString() throws IOException {
    Path script =
        write(
            "app.py",
            "import pyopencl\nSOURCE = r\"\"\"\n"
                + read(RENDER).indent(4)
                + "\"\"\"\nrun(SOURCE)\n");
    editor.runTo(hosted(RENDER, "", RENDER_256), script, "store", "");
    editor.assertAt(script, "store");
    assertEquals(7, editor.frames().getFirst().number("column"));
  }

  @Test
  void stopsInAHeaderByAnyOfItsPaths() throws IOException {
    Path header = write("include/render.h", read(RENDER));
    Path linked =
        Files.createSymbolicLink(scratch.resolve("link"), header.getParent()).resolve("render.h");
    editor.runTo(
        hosted(write("main.txt", "#include \"render.h\""), "-I " + header.getParent(), RENDER_256),
        linked,
        "square",
        "");
    editor.assertAt(linked, "square");
    assertContains(editor.request("loadedSources").toString(), header.toString());
  }

  @Test
  void followsLineDirectives() throws IOException {
    Path part =
        write(
            "part.cl",
            "// not in the build\n\n"
                + "kernel void k(global int *out) {\n"
                + "  out[0] = 1; // @marked\n"
                + "}\n");
    Path flat =
        write(
            "flat.txt",
            "#line 3 \"part.cl\"\nkernel void k(global int *out) {\n  out[0] = 1; // @marked\n}\n");
    stopOnEntry(hosted(flat, "", "k 1 1 0 A:1").with("cwd", scratch));
    editor.assertAt(part, "marked");
  }

  @Test
  void followsALineDirectiveFromAnotherMachine() throws IOException {
    String kernel = "kernel void k(global int *out) {\n  out[0] = 1; // @marked\n}\n";
    Path part = write("part.cl", "// not in the build\n" + kernel);
    Path flat = write("flat.txt", "#line 2 \"C:\\\\build\\\\Part.cl\"\n" + kernel);
    editor.runTo(hosted(flat, "", "k 1 1 0 A:1"), part, "marked", "");
    editor.assertAt(part, "marked");
  }

  @Test
  void mapsAPreprocessorsOutputButNotAFileThatHasChangedSince() throws Exception {
    String text =
        "#define ONE 1\n"
            + "kernel void k(global int *out) {\n"
            + "  out[0]  =  2; /* two */\n"
            + "  out[0] += ONE; // @marked\n"
            + "}\n";
    Path part = write("part.cl", text);
    Path flat =
        write(
            "flat.txt",
            "# 2 \""
                + part
                + "\"\nkernel void k(global int *out) {\n out[0] = 2;\n out[0] += 1;\n}\n");
    editor.runTo(hosted(flat, "", "k 1 1 0 A:1"), part, "marked", "");
    editor.assertAt(part, "marked");
    reconnect();
    write("part.cl", text.replace("2;", "3;"));
    stopOnEntry(hosted(flat, "", "k 1 1 0 A:1"));
    assertContains(editor.output(), "part.cl differs from the text that was built, from line 3");
  }

  @Test
  void warnsOfASourceOptionWithNoPath() {
    stopOnEntry(hosted(RENDER, "-s -g", RENDER_256));
    assertContains(editor.output(), "'-s' has no path");
  }

  @Test
  void readsAFileThatWasWrittenAfterItsBreakpointWasSet() {
    Path generated = scratch.resolve("kernel.cl");
    editor.setBreakpoints(generated, at(RENDER, "store"));
    editor.start(
        Json.of(
            "program",
            "/bin/sh",
            "args",
            List.of(
                "-c",
                "cp \"$0\" \"$2\" && exec \"$@\"",
                RENDER,
                host(),
                generated,
                "-g -s " + generated,
                RENDER_256)));
    editor.stopped();
    editor.assertAt(generated, "store");
  }

  @Test
  void saysFromWhichLineAFileDiffers() throws IOException {
    Path stale = write("stale.cl", read(RENDER).replace("id % 100", "id % 10"));
    editor.setBreakpoints(stale, at(stale, "store"));
    editor.start(hosted(RENDER, "", RENDER_256));
    assertEquals(0, editor.ended());
    String reason =
        "stale.cl differs from the text that was built, from line " + lineOf(RENDER, "call");
    assertContains(editor.output(), reason);
    assertEquals(reason, editor.breakpoints().getFirst().text("message"));
  }

  @Test
  void servesTextThatNoFileHoldsAndTakesBreakpointsInIt() throws IOException {
    stopOnEntry(hosted(write("embedded.txt", read(RENDER)), "-s missing.cl", RENDER_256));
    assertContains(editor.output(), "missing.cl, which does not exist");
    Json source = editor.frames().getFirst().get("source");
    assertEquals(
        read(RENDER),
        editor
            .request("source", "sourceReference", source.number("sourceReference"))
            .text("content"));
    editor.request(
        "setBreakpoints", "source", source, "breakpoints", List.of(at(RENDER, "square")));
    editor.step("continue");
    assertEquals(lineOf(RENDER, "square"), editor.line());
  }

  @Test
  void speaksAnEditorsOwnConventions() throws Exception {
    reconnect("linesStartAt1", false, "columnsStartAt1", false, "pathFormat", "uri");
    String uri = RENDER.toUri().toString();
    editor.request(
        "setBreakpoints",
        "source",
        Json.of("path", uri),
        "breakpoints",
        List.of(Json.of("line", lineOf(RENDER, "store") - 1)));
    editor.start(render());
    editor.stopped();
    Json top = editor.frames().getFirst();
    assertEquals(
        List.of(uri, lineOf(RENDER, "store") - 1, 2),
        List.of(top.get("source").text("path"), top.number("line"), top.number("column")));
  }
}
