import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Frame } from "playwright-core";
import { clickCell, enter, shows } from "./pages";
import { editor, inWorkspace, scenario, slowScenario, type Workspace } from "./scenarios";
import { eventually } from "./support";

const VARIABLE = ".debug-variables .monaco-list-row";
const MARKER = ".markers-panel .monaco-list-row";
const CONSOLE_ROW = ".repl .monaco-list-row";
const TREE_ROW = ".customview-tree .monaco-list-row";

/** How a run names the device that it chose. */
const REAL_DEVICE = /running on .*Portable Computing Language/;
const CHARACTER_PX = 9;
const CALLS = 200_000;

async function debugGrid(text: string, condition?: string): Promise<void> {
  await editor.breakAt("grid.cl", text, condition);
  await editor.lens("Debug");
  await editor.stoppedAt("grid", "grid.cl", text);
}

async function showBuffer(name: string): Promise<Frame> {
  await editor.command("cldb: Show Buffer or Image...");
  await editor.answer("Show Buffer or Image", name);
  return editor.webview("buffer");
}

async function placeOf(line: string, word: string): Promise<readonly [number, number]> {
  return (await editor.sees(".view-line", line)).evaluate((row, wanted) => {
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.textContent?.includes(wanted)) {
      continue;
    }
    const range = document.createRange();
    range.setStart(texts.currentNode, texts.currentNode.textContent?.indexOf(wanted) ?? 0);
    range.setEnd(texts.currentNode, range.startOffset + 1);
    const { x, y } = range.getBoundingClientRect();
    return [x + 3, y + 8] as const;
  }, word);
}

/** Rests the mouse on a word of a line, and waits for the debugger's hover to show a text. */
async function hover(line: string, word: string, expected: string): Promise<void> {
  const widget = editor.page
    .locator(".debug-hover-widget")
    .getByText(expected, { exact: true })
    .filter({ visible: true });
  await editor.page.mouse.move(0, 0);
  await editor.page.keyboard.press("Escape");
  const [x, y] = await placeOf(line, word);
  // VS Code never hovers twice running at one place of the text, so the mouse comes by another.
  await editor.page.mouse.move(x - 3 * CHARACTER_PX, y);
  await editor.page.mouse.move(x, y);
  await widget.waitFor();
}

/** Builds chatty.c, and lets it past the place where it waits. */
function prepareChatty(calls: number): void {
  execFileSync("cc", [`-DCALLS=${calls}`, "-o", "chatty", "chatty.c", "-lOpenCL"], {
    cwd: editor.workspace,
  });
  writeFileSync(join(editor.workspace, "go"), "");
}

async function openProgram(row: RegExp): Promise<void> {
  await editor.command("OpenCL: Focus on Objects View");
  await editor.click(TREE_ROW, row);
  await editor.sees(".view-line", "out[get_global_id(0)]");
}

const CHATTY = {
  type: "cldb",
  request: "launch",
  name: "Chatty",
  program: "./chatty",
  stopOnEntry: true,
};
const WORKSPACE: Workspace = {
  folders: ["test-kernels/tonemap", "vscode-extension/test/workspace"],
  settings: { launch: { configurations: [CHATTY] } },
};

inWorkspace("debugging", WORKSPACE, () => {
  scenario(
    "steps through a host's kernel, and goes from a map of NaNs to their store",
    async () => {
      await editor.breakAt("tonemap.cl", "float3 mapped", "@(105, 190)");
      await editor.sees(".statusbar-item", "OpenCL C");
      await editor.page.keyboard.press("F5");
      await editor.stoppedAt("tonemap", "tonemap.cl", "float3 mapped");
      await editor.focusedOn("105, 190");
      await editor.sees(VARIABLE, /^x =\s*105/);
      await editor.sees(".view-line", /x\s=\s105,\sy\s=\s190/);
      await editor.page.keyboard.press("F11");
      await editor.stoppedAt("compress", "tonemap.cl", "float before");
      await editor.page.keyboard.press("F10");
      await editor.stoppedAt("compress", "tonemap.cl", "float after");
      await editor.sees(VARIABLE, /^before =\s*0/);

      await editor.breakAt("tonemap.cl", "float3 shown", "@(105, 190)");
      await editor.page.keyboard.press("F5");
      await editor.stoppedAt("tonemap", "tonemap.cl", "float3 shown");
      await editor.command("cldb: Show Work-Item Map");
      const map = await editor.webview("map");
      await enter(map, "Colour by", "mapped.x");
      await shows(map, ".legend", /\d+ NaN or infinite/);
      await editor.command("View: Toggle Panel Visibility");
      await editor.screenshot("map", { width: 1900, height: 720 });
      await (await editor.sees(VARIABLE, /^mapped/)).click({ button: "right" });
      await editor.choose("Who Wrote This?");
      await editor.stoppedAt("tonemap", "tonemap.cl", "float3 mapped");

      await editor.breakAt("tonemap.cl", "float after", "@(105, 190)");
      await editor.page.locator(".codicon-debug-reverse-continue").click();
      await editor.stoppedAt("compress", "tonemap.cl", "float after");
      await enter(map, "Colour by", "y");
      await shows(map, "body", /undeclared identifier 'y'/);
      await (await editor.sees(".debug-call-stack .stack-frame", /^tonemap/)).click();
      await shows(map, "body", /work-items\. Click one/);
    },
  );

  scenario("writes a launch file from the Debug lens, and runs from the Run lens", async () => {
    await editor.open("scale.cl");
    await editor.lens("Debug");
    await editor.sees(".tab", "scale.cldb.json");
    await editor.stoppedAt("scale", "scale.cl", "size_t i");
    assert.match(readFileSync(join(editor.workspace, "scale.cldb.json"), "utf8"), /"factor"/);
    await editor.reset();
    await editor.open("scale.cl");
    await editor.lens("Run");
    await editor.prints(REAL_DEVICE);
    await editor.prints("scaled item 3");
  });

  scenario("runs a host on a real device without debugging", async () => {
    await editor.breakAt("tonemap.cl", "float3 mapped");
    await editor.command("Debug: Start Without Debugging");
    await editor.prints(REAL_DEVICE);
    await editor.prints("wrote sunset.ppm");
    await editor.sessionEnds();
  });

  scenario(
    "takes build options from a launch file, and keeps two kernels of one name apart",
    async () => {
      writeFileSync(
        join(editor.workspace, "tiled.cldb.json"),
        '\uFEFF// Saved on Windows\r\n{"source": ".\\\\tiled.cl", "kernel": "tiled", "buildOptions": ["-D", "TILE=4"],}',
      );
      await editor.open("tiled.cl");
      await editor.lens("Debug");
      await editor.stoppedAt("grid", "tiled.cl", "= TILE");
      assert.match(readFileSync(join(editor.workspace, "tiled.grid.cldb.json"), "utf8"), /TILE=4/);
    },
  );

  scenario("shows compile errors on save, and mistakes in launch files", async () => {
    await editor.open("scale.cl");
    await editor.prepend("data[i]", "factr++;");
    await editor.command("Problems: Focus on Problems View");
    const error = await editor.sees(MARKER, /factr.*Ln 3, Col 5\]/);
    await editor.prepend("factr", "//");
    await error.waitFor({ state: "hidden" });

    writeFileSync(
      join(editor.workspace, "wrong.cldb.json"),
      '{ "source": "none.cl", "globalSize": true }',
    );
    await editor.open("wrong.cldb.json");
    await editor.sees(MARKER, "Incorrect type");
  });

  scenario("stops at a fault, lists and maps it, and forgets it at a restart", async () => {
    // A breakpoint in a host does not take the place of the stop on entry.
    await editor.breakAt("host.c", "paint_scene();");
    await editor.open("shift.cl");
    await editor.lens("Debug");
    await editor.stoppedAt("shift", "shift.cl", "int i");
    await editor.command("Debug: Continue");
    await editor.stoppedAt("shift", "shift.cl", "int next");
    await editor.focusedOn("63");
    await editor.sees(".exception-widget", "outside argument 'in'");
    await editor.command("Problems: Focus on Problems View");
    const fault = await editor.sees(MARKER, /'in'.*out-of-bounds/);
    await editor.command("cldb: Show Work-Item Map");
    await shows(await editor.webview("map"), ".legend", "1 faulted");
    await editor.screenshot("fault");
    await editor.command("Debug: Restart");
    await editor.focusedOn("0");
    await editor.command("Problems: Focus on Problems View");
    await editor.sees(".markers-panel .message-box-container", "No problems");
    await fault.waitFor({ state: "hidden" });
  });

  scenario("understands members, subscripts and macros in hovers", async () => {
    await debugGrid("out[at.y", "@(2, 3)");
    await editor.focusedOn("2, 3");
    // The text has come to rest once the values stand beside it.
    await editor.sees(".view-line", /sum\s=\s306/);
    await hover("TWICE(at.y)", "weights", "300");
    await hover("TWICE(at.y)", "TWICE", "6");
    await hover("% 4", "x", "2");
  });

  scenario("moves between work-items and groups, pins, and finds a writer", async () => {
    await debugGrid("write_imagef");
    await editor.command("cldb: Pin or Unpin Work-Item");
    await editor.sees(".statusbar-item .codicon-pinned");
    await editor.command("cldb: Next Work-Group");
    await editor.focusedOn("4, 0");
    await editor.click(".statusbar-item", "Work-item");
    await editor.answer("Focus Work-Item", "5, 6");
    await editor.focusedOn("5, 6");
    await editor.sees(".debug-call-stack .thread", "(0,0");
    await editor.command("cldb: Who Wrote This?");
    await editor.answer("Who Wrote This?", "out[10]");
    await editor.focusedOn("2, 1");
    await editor.stoppedAt("grid", "grid.cl", "out[at.y");
  });

  slowScenario("maps who reaches a line, and focuses by mouse and by keyboard", async () => {
    await debugGrid("sum = 0");
    await editor.command("cldb: Show Work-Item Map");
    const map = await editor.webview("map");
    await shows(map, ".legend", "16 not at this line");
    await enter(map, "Colour by", "nothing");
    await shows(map, ".status.error", "nothing");
    await enter(map, "Colour by", "sum");
    await shows(map, ".legend", /100\s*414/);
    await clickCell(map, 8, 3, 5);
    await editor.focusedOn("3, 5");
    await map.locator("canvas").press("ArrowLeft");
    await shows(map, ".readout", "work-item (2, 5) = 310");
    await map.locator("canvas").press("Enter");
    await editor.focusedOn("2, 5");
  });

  slowScenario("finds the one NaN among 4096 by 4096 work-items", async () => {
    await editor.breakAt("huge.cl", "out[y");
    await editor.lens("Debug");
    await editor.focusedOn("0, 0");
    await editor.command("cldb: Show Work-Item Map");
    const map = await editor.webview("map");
    await enter(map, "Colour by", "slope");
    await shows(map, ".legend", "1 NaN or infinite");
    await map.getByRole("button", { name: "Zoom in" }).click();
    await map.getByText("1 NaN or infinite").waitFor({ state: "hidden" });
    await map.getByRole("button", { name: "Show all" }).click();
    await shows(map, ".legend", "1 NaN or infinite");
  });

  scenario("shows, sums up, searches and saves a buffer, and captures the launch", async () => {
    await debugGrid("out[at.y", "@(1, 0)");
    const viewer = await showBuffer("filter");
    await shows(viewer, "tbody tr", /100.*400/);
    await viewer.locator("select[name=Buffer]").selectOption("out");
    await shows(viewer, ".status", "global float, 256 bytes");
    await viewer.locator("select[name=View]").selectOption("Table");
    await shows(viewer, "td", "100.0");
    await viewer.getByRole("button", { name: "0", exact: true }).press("ArrowDown");
    await editor.page.keyboard.press("F10");
    await shows(viewer, "td.changed", "200.0");
    assert.equal(await viewer.locator("td.changed").count(), 1);
    await editor.stoppedAt("grid", "grid.cl", "write_imagef");
    await editor.command("View: Focus Last Editor Group");
    await shows(viewer, "button:focus", /^1$/);
    await editor.screenshot("table");
    await viewer.locator("select[name=View]").selectOption("Plot");
    await viewer.locator("canvas").press("ArrowRight");
    await shows(viewer, ".readout", "[0] = 100");

    await editor.command("cldb: Buffer Statistics");
    await editor.answer("Buffer Statistics", "out");
    await editor.sees(CONSOLE_ROW, /max\D+200/);
    await editor.command("cldb: Find Elements...");
    await editor.answer("Find Elements", "out[i] > 150");
    await editor.sees(CONSOLE_ROW, "out[1]");
    await editor.command("cldb: Save Buffer...");
    await editor.answer("Save Buffer", "out");
    await editor.click(".quick-input-action .monaco-button", "OK");
    await eventually("the saved buffer", () => existsSync(join(editor.workspace, "out.npy")));
    await editor.command("cldb: Capture This Launch...");
    await editor.answer("Capture This Launch", "saved");
    await editor.sees(".tab", "launch.json");
    assert.ok(existsSync(join(editor.workspace, "saved", "1-grid", "launch.json")));
    // Or Debug would ask which launch of the kernel is meant.
    rmSync(join(editor.workspace, "saved"), { recursive: true });
  });

  scenario("shows an image, and goes from a pixel to the store that wrote it", async () => {
    await debugGrid("if (at.x", "@(7, 7)");
    const viewer = await showBuffer("image");
    await shows(viewer, ".status", "64 elements");
    await clickCell(viewer, 8, 2, 5);
    await editor.focusedOn("2, 5");
    await editor.stoppedAt("grid", "grid.cl", "write_imagef");
    await viewer.locator("select[name=Buffer]").selectOption("out");
    await shows(viewer, ".status", "global float");
    await enter(viewer, "Channels", "2");
    await shows(viewer, ".status", "32 elements");
    await enter(viewer, "Width", "4");
    await enter(viewer, "Highest", "500");
    await shows(viewer, ".legend", "500");
  });

  slowScenario("shows a host's long trace, its problems and its objects", async () => {
    prepareChatty(CALLS);
    await editor.debug("Chatty");
    await editor.sees(".debug-call-stack .stack-frame", "clCreateKernel");
    await editor.sees(".editor-instance .view-line", "clCreateKernel");
    await editor.command("OpenCL: Focus on API Problems View");
    await editor.sees(TREE_ROW, "CL_INVALID_KERNEL_NAME");
    await editor.screenshot("problems");
    await editor.click(TREE_ROW, "CL_INVALID_KERNEL_NAME");
    const trace = await editor.webview("trace");
    await shows(
      trace,
      ".call[aria-selected=true]",
      new RegExp(`^${CALLS / 100}\\d\\dclCreateKernel.*<b>bold</b>`),
    );
    assert.equal(await trace.locator("b").count(), 0);
    await editor.screenshot("trace");
    await trace.getByLabel("Filter").fill("clBuildProgram");
    await shows(trace, ".status", /^1 call$/);
    await openProgram(/^program#1\s*clCreateProgramWithSource/);

    await editor.command("Debug: Continue");
    await editor.focusedOn("0");
    await editor.command("OpenCL: Focus on Objects View");
    await editor.sees(TREE_ROW, /^buffer#1.*64 bytes/);
    await editor.screenshot("objects");
    await editor.command("cldb: Next Launch");
    await editor.page.locator(".statusbar-item[aria-label*='Launch 2 of embedded']").waitFor();
    await editor.command("Debug: Continue");
    await editor.sessionEnds();
    await editor.command("OpenCL Trace: Focus on Trace View");
    const kept = await editor.webview("trace");
    await kept.getByLabel("Filter").fill("NDRange");
    await shows(kept, ".status", /^2 calls/);
    await editor.command("View: Close All Editor Groups");
    await openProgram(/^program.1\.cl$/);
  });

  scenario("follows a host that runs on after a restart", async () => {
    prepareChatty(0);
    await editor.debug("Chatty");
    await editor.sees(".debug-call-stack .stack-frame", "clCreateKernel");
    await editor.command("OpenCL Trace: Focus on Trace View");
    const trace = await editor.webview("trace");
    await trace.getByLabel("Filter").fill("program#1");
    await shows(trace, ".status", /^3 calls$/);
    rmSync(join(editor.workspace, "go"));
    await editor.command("Debug: Restart");
    await shows(trace, ".status", /^2 calls$/);
    await editor.command("OpenCL: Focus on Objects View");
    await editor.sees(".welcome-view-content", "No OpenCL call has failed");
    await editor.sees(TREE_ROW, /^context#1/);
  });

  slowScenario("has a walkthrough, an example that runs, and a doctor", async () => {
    await editor.command("Welcome: Open Walkthrough...");
    await editor.click(".quick-input-list .label-name", "Debug OpenCL kernels");
    await editor.sees(".getting-started-step", "See every work-item");
    await editor.screenshot("walkthrough");
    await editor.click(".getting-started-step .monaco-button", "Open an example");
    await editor.lens("Debug");
    await editor.sees(".debug-call-stack .stack-frame", "mandelbrot");
    await editor.command("cldb: Doctor: Check the Installation");
    for (const finding of [
      /^ok\s+cldb\s\S+\son\sJava\s25/,
      /^ok\s+ICD\sloader/,
      /^ok\s+driver/,
      /^ok\s+device.*Portable\sComputing\sLanguage/,
    ]) {
      await editor.sees(".output-view .view-line", finding);
    }
  });

  slowScenario("debugs the Python example with F5", async () => {
    await editor.openFolder("test-kernels/photons");
    await editor.breakAt("photons.cl", "ends[id]", "@(5)");
    await editor.page.keyboard.press("F5");
    await editor.stoppedAt("transport", "photons.cl", "ends[id]");
    await editor.focusedOn("5");
    await editor.command("Debug: Continue");
    await editor.prints(/transmitted 0\.\d\d/);
  });
});
