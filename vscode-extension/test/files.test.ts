import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { readText } from "../src/files";

it("reads a file that was saved on Windows as a clean one", async (test) => {
  const folder = mkdtempSync(join(tmpdir(), "cldb-files-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "launch.json");
  writeFileSync(file, "\uFEFF// Launch 1\r\n{}\r\n");
  assert.equal(await readText(file), "// Launch 1\n{}\n");
});
