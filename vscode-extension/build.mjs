// Puts the extension, as it is packaged, into the folder that is named on the command line.
import { build } from "esbuild";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";

const folder = argv[2];
if (!folder) {
  throw new Error("usage: npm run build -- FOLDER");
}
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The manifest, in which launch.json takes every attribute of a launch file. */
function manifest() {
  const result = readJson("package.json");
  const launchFile = readJson("schemas/launch-file.schema.json");
  const { launch, attach, both } = readJson("schemas/debug-configuration.json");
  result.contributes.debuggers[0].configurationAttributes = {
    launch: { properties: { ...launchFile.properties, ...launch, ...both } },
    attach: { required: ["listen"], properties: { ...attach, ...both } },
  };
  delete result.scripts;
  delete result.devDependencies;
  return result;
}

await build({
  entryPoints: ["src/extension.ts"],
  outdir: join(folder, "out"),
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  external: ["vscode"],
});
await build({
  entryPoints: ["map", "buffer", "trace", "launches"].map((page) => `src/webview/${page}.ts`),
  outdir: join(folder, "media"),
  bundle: true,
});
for (const path of [
  "README.md",
  "language-configuration.json",
  "media",
  "schemas/launch-file.schema.json",
  "schemas/profile.schema.json",
  "schemas/suppressions.schema.json",
  "syntaxes",
  "walkthrough",
]) {
  cpSync(path, join(folder, path), { recursive: true });
}
writeFileSync(join(folder, "package.json"), JSON.stringify(manifest(), null, 2));
writeFileSync(join(folder, ".vscodeignore"), "");
