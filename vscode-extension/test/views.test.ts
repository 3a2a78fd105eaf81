import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Frame } from "playwright-core";
import { enter, shows } from "./pages";
import { editor, inWorkspace, scenario, type Workspace } from "./scenarios";

const STATUS = ".statusbar-item";
const TOAST = ".notification-toast";
const MARKER = ".markers-panel .monaco-list-row";
const TREE_ROW = ".customview-tree .monaco-list-row";
const FRAME = ".debug-call-stack .stack-frame";

const RELAY = { type: "cldb", request: "launch", name: "Relay", program: "./relay" };
const WORKSPACE: Workspace = {
  folders: ["vscode-extension/test/views"],
  settings: { launch: { configurations: [RELAY] } },
};

async function type(line: string): Promise<void> {
  await editor.click(".repl-input-wrapper .view-lines");
  await editor.page.keyboard.insertText(line);
  await editor.page.keyboard.press("Enter");
}

async function press(icon: string): Promise<void> {
  await editor.click(`.command-center .codicon-${icon}:not(.disabled)`);
  // Left there, the mouse would raise a tip over the palette.
  await editor.page.mouse.move(0, 0);
}

async function clickRow(page: Frame, name: string): Promise<void> {
  await page.locator(".row .name").getByText(name, { exact: true }).click();
}

/** Rests the mouse on one of a picture's row of 16. */
async function pointAt(page: Frame, column: number, readout: string): Promise<void> {
  const canvas = page.locator("body:not(.stale)[aria-busy=false] canvas[role=application]");
  const size = Math.floor(((await canvas.boundingBox())?.width ?? 0) / 16);
  await canvas.hover({ position: { x: (column + 0.5) * size, y: size / 2 } });
  await shows(page, ".readout", readout);
}

async function travelByLaunches(): Promise<void> {
  await editor.click(STATUS, "Launch 2: shift");
  const launches = await editor.webview("launches");
  await shows(launches, ".row[aria-current=true]", /^2shiftout-of-bounds at relay\.cl:9/);
  await shows(launches, ".status", "4 launches and transfers");
  await editor.screenshot("launches");
  await clickRow(launches, "pass");
  await editor.sees(STATUS, "Past launch 1: pass");
  await clickRow(launches, "clEnqueueCopyBuffer");
  await editor.sees(FRAME, "clEnqueueCopyBuffer");
  await editor.sees(STATUS, "Past call of the host");
  await launches.getByRole("button", { name: "out-of-bounds" }).click();
  await editor.stoppedAt("shift", "relay.cl", "int next");
  await editor.focusedOn("15");
}

async function travelByHops(): Promise<void> {
  await editor.command("cldb: Where Was This Made?");
  await editor.answer("Where Was This Made?", "from[3]");
  await editor.sees(TREE_ROW, "the host wrote");
  await editor.sees(FRAME, "clEnqueueWriteBuffer");
  await editor.click(TREE_ROW, "to[i] = value;");
  await editor.stoppedAt("pass", "relay.cl", "to[i] = value");
  await editor.focusedOn("3");
  await editor.screenshot("origin");
}

async function lookAtTheHost(): Promise<void> {
  await editor.command("OpenCL Trace: Focus on Trace View");
  let trace = await editor.webview("trace");
  await shows(trace, ".row[aria-selected=true]", /clEnqueueNDRangeKernel.*pass/);
  await trace.getByLabel("Filter").fill("clCreateBuffer");
  await shows(trace, ".status", /^4 calls$/);

  await editor.command("OpenCL: Focus on Objects View");
  const made = `clCreateBuffer at relay.c:${editor.lineOf("relay.c", "clCreateBuffer")}`;
  const buffer = await editor.sees(TREE_ROW, `buffer#1${made}`);
  await buffer.hover();
  await buffer.getByLabel("Show the Call That Made It").click();
  trace = await editor.webview("trace");
  await shows(trace, ".row[aria-selected=true]", /clCreateBuffer.*buffer#1/);
  await shows(trace, ".status", /^4 calls$/);
}

async function viewBuffersToTheEnd(): Promise<void> {
  await editor.command("cldb: Show Buffer or Image...");
  await editor.answer("Show Buffer or Image", "buffer#4");
  const viewer = await editor.webview("buffer");
  await shows(viewer, "tbody tr", /^20$/);
  await editor.click(STATUS, "Past launch 1");
  const launches = await editor.webview("launches");
  await launches.getByRole("button", { name: "out-of-bounds" }).click();
  await shows(viewer, "tbody tr", /^2503$/);
  writeFileSync(join(editor.workspace, "hold"), "");
  await press("debug-continue");
  await editor.sees(STATUS, "Running");
  rmSync(join(editor.workspace, "hold"));
  await shows(viewer, ".status", "As the run left them");
  await viewer.locator("select[name=Buffer]").selectOption("buffer#1");
  await shows(viewer, "tbody tr", /^2502$/);
  await shows(launches, ".status", "5 launches and transfers");
  await clickRow(launches, "pass");
  await shows(launches, ".note", "the run has ended");
}

async function mapWhatIsSet(): Promise<void> {
  await editor.command("cldb: Show Work-Item Map");
  const map = await editor.webview("map");
  await enter(map, "Colour by", "value");
  await shows(map, ".legend", /100010251\s*100010266/);
  await editor.command("Debug Console: Focus on Debug Console View");
  await type("value = 7");
  await shows(map, ".legend", /^\s*7\s*100010266/);
  await pointAt(map, 2, "work-item (2) = 100010253");
  await map.locator("canvas").press("Enter");
  await editor.focusedOn("2");
  await enter(map, "Colour by", "valu");
  await shows(map, ".status.error", "valu");
  assert.equal(await map.locator("canvas").isVisible(), false);
  // By its tab, since the last stop may have made the source the active editor.
  const tab = await editor.sees(".tab", "Work-Item Map");
  await tab.click({ button: "middle" });
  await tab.waitFor({ state: "hidden" });
}

async function viewWhatIsSet(): Promise<Frame> {
  await editor.command("cldb: Show Buffer or Image...");
  await editor.answer("Show Buffer or Image", "out");
  const viewer = await editor.webview("buffer");
  await shows(viewer, "tbody tr", /^1100010252$/);
  await type("out[1] = 41");
  await shows(viewer, "tbody tr", /^141$/);
  await viewer.getByRole("button", { name: "9", exact: true }).click();
  await shows(viewer, ".note.stayed", "out[9]");
  await viewer.getByText("End of launch").click();
  await editor.focusedOn("15");
  await viewer.locator("select[name=View]").selectOption("Picture");
  await pointAt(viewer, 6, "out[6] at (6, 0) = 100010257");
  return viewer;
}

inWorkspace("the whole run", WORKSPACE, () => {
  scenario("goes through a host's launches, hops, calls and buffers", async () => {
    execFileSync("cc", ["-g", "-o", "relay", "relay.c", "-lOpenCL"], { cwd: editor.workspace });
    await editor.debug("Relay");
    await travelByLaunches();
    await travelByHops();
    await lookAtTheHost();
    await viewBuffersToTheEnd();
  });

  scenario("shows set values, says why it stays, reloads, and names what it saved", async () => {
    await editor.breakAt("ramp.cl", "out[i]");
    await editor.lens("Debug");
    await editor.stoppedAt("ramp", "ramp.cl", "out[i]");
    await editor.command("cldb: Who Wrote This?");
    await editor.answer("Who Wrote This?", "unused[0]");
    await editor.sees(TOAST, "unused[0]");
    await mapWhatIsSet();
    const viewer = await viewWhatIsSet();

    await editor.prepend("out[i]", "value = -value; ");
    const reminder = await editor.sees(STATUS, "Reload kernels");
    await editor.click(`${TOAST} .monaco-button`, "Reload");
    await editor.focusedOn("0");
    await reminder.waitFor({ state: "hidden" });
    await editor.command("Remove All Breakpoints");
    await press("debug-continue");
    await editor.sees(TOAST, "saved ramp.npy");
    assert.ok(existsSync(join(editor.workspace, "ramp.npy")));
    await shows(viewer, ".status", "As the run left them");
    await pointAt(viewer, 3, "out[3] at (3, 0) = -100010254");
  });

  scenario("links a race's accesses, ignores it, and follows the chosen session", async () => {
    await editor.open("pairs.cl");
    await editor.lens("Debug");
    await editor.stoppedAt("pairs", "pairs.cl", "int lane");
    await editor.click(STATUS, "cldb's device");
    await editor.answer("Play Another Device", "intel");
    await editor.sees(STATUS, "Like intel");
    await press("debug-continue");
    await editor.sees(".exception-widget", "data-race");
    await editor.command("Problems: Focus on Problems View");
    const race = await editor.sees(MARKER, "data-race");
    await editor.sees(`${MARKER} .related-info-resource`, "pairs.cl");
    await editor.screenshot("race");

    await editor.open("ramp.cl");
    await editor.lens("Debug");
    const second = await editor.sees(".debug-call-stack .session", /^ramp.*Paused/);
    await editor.sees(STATUS, "Launch 1: pairs");
    await second.locator(".name").click();
    await editor.sees(STATUS, "Launch 1: ramp");
    await editor.sees(STATUS, "cldb's device");
    await editor.command("Debug: Stop");
    await editor.sees(STATUS, "Like intel");

    await editor.command("Problems: Focus on Problems View");
    await race.waitFor();
    await editor.open("pairs.cl");
    await editor.lens("Ignore here");
    await race.waitFor({ state: "hidden" });
    await editor.lens("Go to the other access");
    await editor.stoppedAt("pairs", "pairs.cl", "out[lane]");
  });
});
