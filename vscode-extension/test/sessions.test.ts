import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { before } from "node:test";
import { editor, inWorkspace, scenario } from "./scenarios";

const MARKER = ".markers-panel .monaco-list-row";
const NOTICE = ".notification-list-item";
const CHOICE = ".quick-input-list .monaco-list-row";
const TERMINAL = ".xterm-rows";
const ATTACH_NAME = `editor-${process.pid}`;

function pathOf(file: string): string {
  return join(editor.workspace, file);
}

function replaceIn(file: string, old: string, text: string): void {
  writeFileSync(pathOf(file), readFileSync(pathOf(file), "utf8").replace(old, text));
}

function press(key: string): Promise<void> {
  return editor.page.keyboard.press(key);
}

async function consoleText(): Promise<string> {
  return (await editor.page.locator(".repl .monaco-list-row").allInnerTexts()).join("\n");
}

async function typeInTerminal(line: string): Promise<void> {
  await editor.click(".terminal-wrapper.active .xterm-screen");
  await editor.page.keyboard.type(`${line}\n`);
}

/** Starts a configuration from a launch.json that has no other. */
async function debug(name: string, attributes: object): Promise<void> {
  const configurations = [{ type: "cldb", request: "launch", name, ...attributes }];
  mkdirSync(pathOf(".vscode"), { recursive: true });
  writeFileSync(pathOf(".vscode/launch.json"), JSON.stringify({ configurations }));
  await editor.debug(name);
}

inWorkspace("a session's start and end", { folders: ["vscode-extension/test/sessions"] }, () => {
  before(() =>
    execFileSync("cc", ["-o", "host", "src/host.c", "-lOpenCL"], { cwd: editor.workspace }),
  );

  scenario("survives restarts that fail, and shows each mistake in Problems", async () => {
    await editor.breakAt("blend.cl", "out[i]", "@(2)");
    await editor.lens("Debug");
    await editor.focusedOn("2");
    await editor.command("cldb: Where Was This Made?");
    await editor.answer("Where Was This Made?", "i");
    await editor.stoppedAt("blend", "blend.cl", "int i");
    await editor.command("Debug: Step Over");
    await editor.stoppedAt("blend", "blend.cl", "out[i]");
    await editor.prepend("out[i]", "oops; ");
    await editor.command("Debug: Restart");
    await editor.sees(NOTICE, /old run was kept: blend.cl:3: undeclared identifier 'oops'/);
    await editor.focusedOn("2");
    await editor.sees(".customview-tree .monaco-list-row", "get_global_id");
    await editor.command("Problems: Focus on Problems View");
    await editor.sees(MARKER, /oops.*Ln 3/);
    await editor.screenshot("restart-failed");

    await editor.prepend("oops", "int ");
    replaceIn("blend.cldb.json", '"gain"', '"gian"');
    await editor.command("Debug: Restart");
    await editor.sees(NOTICE, /old run was kept: blend.cldb.json:4: .*did you mean 'gain'/);
    await editor.sees(MARKER, /gian.*Ln 4/);

    replaceIn("blend.cldb.json", '"gian": 5', '"gain": 9');
    await editor.command("Debug: Restart");
    await editor.showsValue("gain", 9);
    await editor.sees(".markers-panel", "No problems");
    await editor.page.locator(NOTICE).first().waitFor({ state: "hidden" });
    await editor.prints("blended 1");
    assert.doesNotMatch(await consoleText(), /cannot be hit/);
  });

  scenario("blames a misspelt launch file, and writes no other", async () => {
    replaceIn("blend.cldb.json", '"source"', '"sorce"');
    const files = readdirSync(editor.workspace);
    await editor.breakAt("ramp.cl", "out[i]");
    await editor.open("blend.cl");
    await editor.lens("Debug");
    await editor.sees(NOTICE, /Not started: blend.cldb.json:2: .*did you mean 'source'/);
    await editor.click(`${NOTICE} .monaco-button`, "Go to Error");
    await editor.sees(".tab.active", "blend.cldb.json");
    await editor.sessionEnds();
    assert.deepEqual(readdirSync(editor.workspace), files);

    // The breakpoint in the other source does not take the place of the stop on entry.
    replaceIn("blend.cldb.json", '"sorce"', '"source"');
    await editor.open("blend.cl");
    await editor.lens("Debug");
    await editor.stoppedAt("blend", "blend.cl", "int i");
  });

  scenario("offers the hosts at F5, builds a CMake target, and stops it with no leak", async () => {
    await editor.breakAt("ramp.cl", "out[i]");
    await press("F5");
    await editor.sees(CHOICE, /^host\s*built program/);
    await editor.sees(CHOICE, "ramp alone");
    await editor.screenshot("choices");
    await editor.sees(`${CHOICE}.focused`, /^ramps\s*CMake target/);
    await press("Enter");
    await editor.showsValue("base", 700);
    await editor.command("OpenCL: Focus on Objects View");
    await editor.sees(".customview-tree .monaco-list-row", /^buffer#1/);
    await press("Shift+F5");
    await editor.sees(".pane-header", "The host has ended");
    await editor.sees(".welcome-view-content", "No OpenCL call has failed");
    assert.ok(!existsSync(pathOf(".vscode")));
  });

  scenario("makes up arguments with a host's options, and prefers a capture", async () => {
    await editor.open("ramp.cl");
    await editor.sees(".codelens-decoration a", "Debug"); // so the extension has set the PATH
    await editor.command("Terminal: Create New Terminal");
    await editor.sees(TERMINAL, /[$#]\s/);
    await typeInTerminal("cldb exec --capture ~/bug -- ./host; echo status $?");
    await editor.sees(TERMINAL, "status 7");
    await editor.open("ramp.cl");
    await editor.lens("Debug");
    await editor.stoppedAt("ramp", "ramp.cl", "int i");
    await editor.sees(".pane-header", "The arguments are made up");
    await editor.screenshot("made-up");
    await editor.reset();

    rmSync(pathOf("ramp.cldb.json"));
    renameSync(join(editor.home, "bug"), pathOf("bug"));
    await editor.open("program.cl");
    await editor.lens("Debug");
    await editor.sees(".debug-call-stack .stack-frame", "program.cl");
    await editor.showsValue("base", 700);
    await editor.reset();

    replaceIn("ramp.cl", "int i", "int edited = base + STEP;\n    int i");
    await editor.breakAt("ramp.cl", "out[i]");
    await editor.lens("Debug");
    await editor.sees(CHOICE, "A new launch file");
    await editor.click(CHOICE, /^bug.1-ramp/);
    await editor.showsValue("edited", 703);
  });

  scenario("runs the open script with the selected Python, and keeps it for F5", async () => {
    const python = '#!/bin/sh\nINTERPRETER="the selected one" exec python3 "$@"\n';
    writeFileSync(join(editor.home, "python"), python, { mode: 0o755 });
    await editor.open("greet.py");
    await editor.command("cldb: Debug a Host Program...");
    const script = await editor.sees(CHOICE, /^greet.py\s*the open Python script/);
    await script.hover();
    await script.locator(".codicon-gear").click();
    await editor.sees(".view-line", "${workspaceFolder}/greet.py");
    await editor.debug("greet.py");
    await editor.prints("run by the selected one");
    await editor.prints("the host ended with exit code 3");
    assert.doesNotMatch(await consoleText(), /loader/);
  });

  scenario("keeps a host's output in order and up to its crash", async () => {
    await debug("Crash", { program: "./host", args: ["crash"], noDebug: true });
    await editor.prints("SIGSEGV");
    assert.match(await consoleText(), /host begins\s+the kernel speaks\s+the host is done\s+cldb/);
  });

  scenario("runs a host in the terminal, and tells its exit code", async () => {
    const attributes = { program: "./host", args: ["ask"], stopOnEntry: true };
    await debug("Ask", { ...attributes, console: "integratedTerminal" });
    await editor.sees(TERMINAL, /TerminalLauncher.*the\shost\sbegins/);
    await typeInTerminal("41");
    await editor.showsValue("base", 41);
    await editor.command("Debug: Continue");
    await editor.prints("the host ended with exit code 7");
  });

  scenario("leaves an attached host alive at a restart", async () => {
    await debug("Wait", { request: "attach", listen: ATTACH_NAME, stopOnEntry: true });
    await editor.prints("waiting for a host");
    await editor.command("Terminal: Create New Terminal");
    await editor.sees(TERMINAL, /[$#]\s/);
    await typeInTerminal(`cldb exec --attach ${ATTACH_NAME} -- ./host; echo status $?`);
    await editor.focusedOn("0");
    await editor.command("Debug: Restart");
    await editor.sees(NOTICE, "cannot restart it");
    await editor.focusedOn("0");
    await editor.command("Debug: Continue");
    await editor.sees(TERMINAL, "status 7");
    await editor.sessionEnds();
  });
});
