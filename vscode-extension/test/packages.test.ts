import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { Editor } from "./editor";
import { eventually, ONLY_WITH_ALL, packaged, ROOT, withoutJava } from "./support";

it(
  "the portable extension waits for trust, and then debugs the Java example on the user's Java",
  ONLY_WITH_ALL,
  async (test) => {
    const javaHome = execFileSync(join(ROOT, "bin", "find-jdk"), { encoding: "utf8" }).trim();
    const editor = await Editor.start({
      vsix: packaged("portable.vsix"),
      machineSettings: { "cldb.javaHome": javaHome },
      settings: { "security.workspace.trust.startupPrompt": "never" },
      untrusted: true,
    });
    test.after(() => editor.screenshot("portable").finally(() => editor.close()));
    await editor.openFolder("test-kernels/sobel");

    await editor.open("sobel.cl");
    await editor.lens("Debug");
    await editor.sees(".notification-list-item", "until you trust this workspace");
    await editor.command("Workspaces: Manage Workspace Trust");
    await editor.click(".workspace-trust-editor .monaco-button", /^Trust/);
    await editor.page
      .locator(".statusbar-item", { hasText: "Restricted Mode" })
      .waitFor({ state: "hidden" });
    await editor.page.keyboard.press("Escape");
    await editor.open("sobel.cl");
    await editor.lens("Debug");
    await editor.stoppedAt("sobel", "sobel.cl", "int2 size");

    // The Java example needs Java itself, and JOCL, which Maven fetches with the user's settings.
    await editor.reset();
    symlinkSync(join(javaHome, "bin", "java"), join(editor.home, "bin", "java"));
    execFileSync("make", { cwd: editor.workspace });
    await editor.breakAt("sobel.cl", "int2 corner", "@(20, 30)");
    await editor.page.keyboard.press("F5");
    await editor.focusedOn("20, 30");
    await editor.command("Debug: Continue");
    await editor.prints("wrote edges.pgm");
  },
);

it("the archive debugs an example from a path with spaces, with no Java", async (test) => {
  const scratch = mkdtempSync(join(tmpdir(), "cldb-archive-"));
  test.after(() => rmSync(scratch, { recursive: true, maxRetries: 10 }));
  const home = join(scratch, "my tools é");
  mkdirSync(home);
  const archive = packaged(`linux-${process.arch}.tar.gz`);
  execFileSync("tar", ["-xzf", archive, "-C", home, "--strip-components=1"]);
  const options = {
    cwd: join(home, "test-kernels", "tonemap"),
    env: withoutJava(scratch),
    encoding: "utf8",
  } as const;
  execFileSync("make", options);
  const debug = () =>
    execFileSync(join(home, "bin", "cldb"), ["debug", "--", "./tonemap"], {
      ...options,
      input: "break compress if @(7, 9)\nrun\nprint white * 111\n",
    });

  assert.match(debug(), /888/);
  const caches = join(scratch, ".cache", "cldb", "aot");
  await eventually("the AOT cache", () =>
    readdirSync(caches).some((name) => existsSync(join(caches, name, "cldb.aot"))),
  );
  assert.match(debug(), /888/);
  const exec = spawnSync(join(home, "bin", "cldb"), ["exec", "--", "true"], options);
  assert.match(exec.stderr, /^cldb: note: the host never loaded/);
  assert.match(
    readFileSync(join(home, "share", "bash-completion", "completions", "cldb"), "utf8"),
    /complete -F/,
  );
});
