import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { asLabel, command } from "./commands";
import {
  buildOptionsOf,
  capturesOf,
  type Kernel,
  LAUNCH_FILE_SUFFIX,
  type LaunchFile,
  launchFilesOf,
  newLaunchFile,
} from "./launchFiles";
import { openBeside } from "./places";
import { findKernels } from "./sourceText";
import type { StartFailures } from "./startFailures";
import { requireTrust, type Tool } from "./tool";

/** A launch file, and the source to use in place of a capture's copy. */
interface Launch {
  launchFile: string;
  source?: string;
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

export function kernelAtCursor(): Kernel | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "opencl" || editor.document.uri.scheme !== "file") {
    return undefined;
  }
  const kernels = findKernels(editor.document.getText());
  const cursor = editor.document.offsetAt(
    editor.document.lineAt(editor.selection.active).range.end,
  );
  const kernel = kernels.findLast(({ offset }) => offset <= cursor) ?? kernels[0];
  return kernel && { source: editor.document.uri, name: kernel.name };
}

function requireKernel(): Kernel {
  const kernel = kernelAtCursor();
  if (!kernel) {
    throw new Error("open a saved file that defines a kernel");
  }
  return kernel;
}

function nameOf(launchFile: string): string {
  return launchFile.endsWith(LAUNCH_FILE_SUFFIX)
    ? basename(launchFile, LAUNCH_FILE_SUFFIX)
    : basename(dirname(launchFile));
}

function choiceOf(file: LaunchFile, source?: string): vscode.QuickPickItem & { launch?: Launch } {
  return {
    label: asLabel(vscode.workspace.asRelativePath(file.path)),
    description: file.captured && `launch ${file.captured} of a run, as it was captured`,
    launch: { launchFile: file.path, ...(source && { source }) },
  };
}

/** Finds or writes the launch files of kernels that run with no host. */
export class LoneKernels {
  constructor(
    private readonly tool: Tool,
    private readonly failures: StartFailures,
  ) {}

  /** Undefined if there is none, which the user then knows. */
  async configurationFor(kernel: Kernel): Promise<vscode.DebugConfiguration | undefined> {
    const launch = await this.launchOf(kernel);
    return (
      launch && {
        type: "cldb",
        request: "launch",
        name: nameOf(launch.launchFile),
        ...launch,
        stopIfNoBreakpoint: true,
      }
    );
  }

  /** The kernel's launch file, written now if it has none. */
  async launchOf(kernel: Kernel): Promise<Launch | undefined> {
    requireTrust();
    await vscode.workspace.save(kernel.source);
    const document = await vscode.workspace.openTextDocument(kernel.source);
    const siblings = findKernels(document.getText()).map(({ name }) => name);
    const own = await launchFilesOf(kernel, siblings);
    const captures = own.some((file) => file.captured) ? [] : await capturesOf(kernel);
    const choices = [
      ...own.map((file) => choiceOf(file)),
      ...captures.map((file) => choiceOf(file, kernel.source.fsPath)),
    ];
    if (own.length === 0 && !captures.some((file) => file.hasSameText)) {
      choices.push({ label: "A new launch file", description: "with made-up arguments" });
    }
    const title = `Launch files of ${kernel.name}`;
    const choice =
      choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, { title });
    return choice && (choice.launch ?? this.writeLaunchFile(kernel));
  }

  private async writeLaunchFile(kernel: Kernel): Promise<Launch | undefined> {
    const { source, name } = kernel;
    const { options, cwd } = await buildOptionsOf(source);
    const launchFile = newLaunchFile(kernel, cwd);
    // Given no options, the command looks below its folder for those of a host.
    const workspace = vscode.workspace.getWorkspaceFolder(source)?.uri.fsPath;
    const folder = options.length === 0 ? (workspace ?? cwd) : cwd;
    const { exitCode, stderr } = await this.tool.run(
      ["init", source.fsPath, "--kernel", name, "-o", launchFile, "--", ...options],
      folder,
    );
    if (exitCode !== 0) {
      this.failures.report({ outcome: "No launch file was written", message: stderr, folder });
      return undefined;
    }
    await openBeside(launchFile, true);
    return { launchFile };
  }
}

/** Debugs and runs lone kernels, from the lenses and the palette. */
export function registerKernels(kernels: LoneKernels): vscode.Disposable[] {
  const start = async (kernel: Kernel, noDebug: boolean) => {
    const configuration = await kernels.configurationFor(kernel);
    if (configuration) {
      const folder = vscode.workspace.getWorkspaceFolder(kernel.source);
      await vscode.debug.startDebugging(folder, configuration, { noDebug });
    }
  };
  return [
    vscode.languages.registerCodeLensProvider(
      { language: "opencl", scheme: "file" },
      { provideCodeLenses: lenses },
    ),
    command("debugKernel", (kernel: Kernel = requireKernel()) => start(kernel, false)),
    command("runKernel", (kernel: Kernel = requireKernel()) => start(kernel, true)),
    command("openLaunchFile", async (kernel: Kernel = requireKernel()) => {
      const launch = await kernels.launchOf(kernel);
      if (launch) {
        await openBeside(launch.launchFile);
      }
    }),
  ];
}
