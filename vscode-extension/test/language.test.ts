import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, it } from "node:test";
import { editor, inWorkspace } from "./scenarios";
import { eventually } from "./support";

const MARKER = ".markers-panel .monaco-list-row";
const LINE = ".editor-instance .view-line";
const SUGGESTION = ".suggest-widget .monaco-list-row";

function textOf(file: string): string {
  return readFileSync(join(editor.workspace, file), "utf8");
}

/** Puts the cursor at the start of a word, in the first line that has it. */
async function goTo(file: string, word: string): Promise<void> {
  await editor.open(file, word);
  const column = textOf(file).split("\n")[editor.lineOf(file, word) - 1]?.indexOf(word) ?? 0;
  for (let step = 0; step < column; step++) {
    await editor.page.keyboard.press("ArrowRight");
  }
}

inWorkspace("OpenCL C in the editor", { folders: ["vscode-extension/test/language"] }, () => {
  before(() => editor.command("Problems: Focus on Problems View"));

  it("takes a host's options from its last run, and dims what they leave out", async () => {
    await editor.open("trace.cl");
    await editor.sees(MARKER, "undeclared identifier 'STEP'");
    execFileSync("cc", ["-o", "host", "host.c", "-lOpenCL"], { cwd: editor.workspace });
    await editor.debug("Host");
    await editor.sees(".editor-instance .squiggly-inline-unnecessary", "printf");
    await editor.command("Problems: Focus on Problems View");
    await editor.sees(".markers-panel", "No problems have been detected");
  });

  it("shows a struct's layout, and goes to its definition", async () => {
    await goTo("trace.cl", "Ray *rays");
    await editor.command("Show or Focus Hover");
    await editor.sees(".monaco-hover", /12.bytes.of.padding/);
    await editor.screenshot("language-hover");
    await editor.page.keyboard.press("Escape");
    await editor.page.keyboard.press("F12");
    await editor.sees(".tab.active", "ray.h");
  });

  it("renames in a header and the file that includes it", async () => {
    await goTo("trace.cl", "along");
    await editor.page.keyboard.press("F2");
    await (await editor.sees(".rename-box input")).fill("advance");
    await editor.page.keyboard.press("Enter");
    await editor.sees(LINE, "advance");
    await editor.command("File: Save All Files");
    await eventually("the header to be saved", () => textOf("ray.h").includes("float3 advance("));
  });

  it("completes, helps with a call and mends a name, with nothing saved", async () => {
    await editor.command("Problems: Focus on Problems View");
    await editor.open("trace.cl", "size_t i");
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type("\nfloat far = clamp(lenght(rays[i].");
    await editor.sees(SUGGESTION, "direction");
    await editor.screenshot("language-completion");
    await editor.click(SUGGESTION, "direction");
    await editor.page.keyboard.type("), ");
    await editor.sees(".parameter-hints-widget .parameter.active", "gentype low");
    await editor.screenshot("language-signature");
    await editor.page.keyboard.type("0.0f, 9.0f);");
    const error = await editor.sees(MARKER, "did you mean 'length'?");
    await error.dblclick();
    await editor.command("Auto Fix...");
    await editor.sees(LINE, "clamp(length(rays[i].direction)");
    await error.waitFor({ state: "hidden" });
    assert.doesNotMatch(textOf("trace.cl"), /clamp/);
  });

  it("shows an error in an unsaved header where it is included", async () => {
    await editor.open("ray.h", "return");
    await editor.page.keyboard.type("oops++; ");
    const error = await editor.sees(MARKER, /in ray.h, line \d+: undeclared identifier 'oops'/);
    await editor.screenshot("language-header");
    await editor.command("File: Revert File");
    await error.waitFor({ state: "hidden" });
  });

  it("checks and completes a launch file's arguments", async () => {
    const launch = { source: "trace.cl", globalSize: 4, kernelArgs: { bounses: 2 } };
    writeFileSync(join(editor.workspace, "trace.cldb.json"), JSON.stringify(launch, null, 2));
    await editor.open("trace.cldb.json", "kernelArgs");
    await editor.sees(MARKER, "unknown argument 'bounses'; did you mean 'bounces'?");
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type('\n"ra');
    await editor.sees(SUGGESTION, "rays");
    await editor.screenshot("language-launch");
    await editor.click(SUGGESTION, "rays");
    await editor.sees(LINE, /"rays":.\{."count":..\},$/);
  });

  it("stops and steps in a Python f-string", async () => {
    await editor.breakAt("host.py", "scaled += 100", "@(3)");
    await editor.debug("Script");
    await editor.stoppedAt("scale", "host.py", "scaled += 100");
    await editor.page.keyboard.press("F10");
    await editor.stoppedAt("scale", "host.py", "= scaled;");
    await editor.sees(".debug-variables .monaco-list-row", /scaled.*121/);
    await editor.screenshot("language-python");
  });
});
