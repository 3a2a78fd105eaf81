import { existsSync } from "node:fs";
import { basename, extname, join, parse } from "node:path";
import * as vscode from "vscode";
import { command } from "./commands";
import { buildOptionsOf, LAUNCH_FILE_SUFFIX, launchFilesOf } from "./launchFiles";
import { openBeside } from "./places";
import { findKernels } from "./sourceText";
import { requireTrust, type Tool } from "./tool";

interface Kernel {
  source: vscode.Uri;
  name: string;
}

function lenses(document: vscode.TextDocument): vscode.CodeLens[] {
  return findKernels(document.getText()).flatMap(({ name, offset }) => {
    const { range } = document.lineAt(document.positionAt(offset));
    const lens = (title: string, command: string, tooltip: string) =>
      new vscode.CodeLens(range, {
        title,
        command,
        tooltip,
        arguments: [{ source: document.uri, name } satisfies Kernel],
      });
    return [
      lens("Debug", "cldb.debugKernel", `Debug ${name} with no host`),
      lens("Run", "cldb.runKernel", `Run ${name} on a real device, if there is one`),
      lens("Arguments", "cldb.openLaunchFile", `Edit the sizes and arguments of ${name}`),
    ];
  });
}

function kernelAtCursor(): Kernel {
  const editor = vscode.window.activeTextEditor;
  const kernels = findKernels(editor?.document.getText() ?? "");
  const cursor =
    editor?.document.offsetAt(editor.document.lineAt(editor.selection.active).range.end) ?? 0;
  const kernel = kernels.findLast(({ offset }) => offset <= cursor) ?? kernels[0];
  if (!editor || !kernel) {
    throw new Error("open a file that defines a kernel, or name a host program in launch.json");
  }
  return { source: editor.document.uri, name: kernel.name };
}

async function writeLaunchFile(tool: Tool, { source, name }: Kernel): Promise<string> {
  await vscode.workspace.save(source);
  const { options, cwd } = await buildOptionsOf(source);
  // Another source in the folder may have a kernel of the same name.
  const taken = existsSync(join(cwd, name + LAUNCH_FILE_SUFFIX));
  const stem = taken ? `${parse(source.fsPath).name}.${name}` : name;
  const path = join(cwd, stem + LAUNCH_FILE_SUFFIX);
  const outcome = await tool.run(
    ["init", source.fsPath, "--kernel", name, "-o", path, "--", ...options],
    cwd,
  );
  if (outcome.exitCode !== 0) {
    const lines = outcome.stderr.split("\n");
    throw new Error(
      (lines.find((line) => line.includes("error: ")) ?? lines[0] ?? "").replace(/^cldb: /, ""),
    );
  }
  await openBeside(path, true);
  return path;
}

/** The kernel's launch file, written now if it has none; undefined if the user picks none. */
async function launchFileFor(tool: Tool, kernel: Kernel): Promise<string | undefined> {
  requireTrust();
  const files = (await launchFilesOf(kernel.source)).filter(
    (file) => (file.kernel ?? kernel.name) === kernel.name,
  );
  if (files.length <= 1) {
    return files[0]?.path ?? writeLaunchFile(tool, kernel);
  }
  const choices = files.map(({ path }) => ({ label: vscode.workspace.asRelativePath(path), path }));
  return (await vscode.window.showQuickPick(choices, { title: `Launch files of ${kernel.name}` }))
    ?.path;
}

/** Whether a breakpoint may be in this source or its headers, rather than in a host's code. */
function mayBeIn(source: vscode.Uri, breakpoint: vscode.Breakpoint): boolean {
  return (
    !(breakpoint instanceof vscode.SourceBreakpoint) ||
    [extname(source.path), ".cl", ".clh", ".h"].includes(extname(breakpoint.location.uri.path))
  );
}

function configurationFor(launchFile: string, { source }: Kernel): vscode.DebugConfiguration {
  // With no breakpoint the kernel would be over before the user saw anything.
  const stopOnEntry = !vscode.debug.breakpoints.some((it) => it.enabled && mayBeIn(source, it));
  const name = basename(launchFile, LAUNCH_FILE_SUFFIX);
  return { type: "cldb", request: "launch", name, launchFile, ...(stopOnEntry && { stopOnEntry }) };
}

/** Debugs and runs lone kernels: from the lenses, the palette, and F5 with no launch.json. */
export function registerKernels(tool: Tool): vscode.Disposable[] {
  const start = async (kernel: Kernel, noDebug: boolean) => {
    const launchFile = await launchFileFor(tool, kernel);
    if (launchFile) {
      const folder = vscode.workspace.getWorkspaceFolder(kernel.source);
      await vscode.debug.startDebugging(folder, configurationFor(launchFile, kernel), { noDebug });
    }
  };
  return [
    vscode.languages.registerCodeLensProvider(
      { language: "opencl", scheme: "file" },
      { provideCodeLenses: lenses },
    ),
    command("debugKernel", (kernel: Kernel = kernelAtCursor()) => start(kernel, false)),
    command("runKernel", (kernel: Kernel = kernelAtCursor()) => start(kernel, true)),
    command("openLaunchFile", async (kernel: Kernel = kernelAtCursor()) => {
      const launchFile = await launchFileFor(tool, kernel);
      if (launchFile) {
        await openBeside(launchFile);
      }
    }),
    vscode.debug.registerDebugConfigurationProvider("cldb", {
      async resolveDebugConfiguration(_, configuration) {
        if (configuration.request) {
          return configuration;
        }
        const kernel = kernelAtCursor();
        const launchFile = await launchFileFor(tool, kernel);
        return launchFile
          ? { ...configuration, ...configurationFor(launchFile, kernel) }
          : undefined;
      },
    }),
  ];
}
