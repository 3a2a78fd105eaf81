/** What F5 starts where no launch.json says, and what a new launch.json holds. */
import { modify } from "jsonc-parser";
import { existsSync } from "node:fs";
import { basename, isAbsolute, parse, relative } from "node:path";
import * as vscode from "vscode";
import { CmakeTargets } from "./cmake";
import { asLabel, command, showError } from "./commands";
import { findHosts, workingFolderOf } from "./hostSearch";
import { kernelAtCursor, type LoneKernels } from "./kernels";
import { pythonOf } from "./python";
import { requireTrust } from "./tool";

type Configuration = vscode.DebugConfiguration;
type Folder = vscode.WorkspaceFolder | undefined;

interface Choice extends vscode.QuickPickItem {
  configure(): Configuration | Promise<Configuration | undefined>;
}

/** The attributes that every configuration may have, and the editor's own. */
const NAMES_NOTHING = /^(type|request|name|noDebug|__.*)$/;

const IN_TERMINAL = {
  iconPath: new vscode.ThemeIcon("terminal"),
  tooltip: "Run in the terminal, where you can type to it",
};
const SAVE = {
  iconPath: new vscode.ThemeIcon("gear"),
  tooltip: "Add to launch.json, where you can give it arguments",
};

function launch(name: string, attributes: object): Configuration {
  return { type: "cldb", request: "launch", name, ...attributes };
}

/** A path as launch.json can keep it. */
function portable(path: string, folder: Folder): string {
  const inside = folder && relative(folder.uri.fsPath, path).replaceAll("\\", "/");
  return inside === undefined || inside.startsWith("..") || isAbsolute(inside)
    ? path
    : "${workspaceFolder}" + (inside && `/${inside}`);
}

async function launchOf(program: string, folder: Folder): Promise<Configuration> {
  const cwd = await workingFolderOf(program, folder?.uri.fsPath ?? parse(program).dir);
  return launch(vscode.workspace.asRelativePath(program, false), {
    program: portable(program, folder),
    args: [],
    cwd: portable(cwd, folder),
  });
}

/** A script in view may reach OpenCL through a library, so it counts whatever it imports. */
function scriptsInView(): string[] {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].flatMap((editor) =>
    editor?.document.languageId === "python" && editor.document.uri.scheme === "file"
      ? [editor.document.fileName]
      : [],
  );
}

async function hostsOf(folder: Folder): Promise<Choice[]> {
  const found = folder && (await findHosts(folder.uri.fsPath));
  const { programs = [], scripts = [], cmakeTargets = [] } = found ?? {};
  const choice = (description: string, configure: Choice["configure"], label: string) => ({
    label: asLabel(label),
    description,
    buttons: folder ? [IN_TERMINAL, SAVE] : [IN_TERMINAL],
    configure,
  });
  const file = (description: string) => (path: string) =>
    choice(description, () => launchOf(path, folder), vscode.workspace.asRelativePath(path, false));
  const inView = [...new Set(scriptsInView())];
  return [
    ...inView.map(file("the open Python script")),
    ...cmakeTargets.map((cmakeTarget) =>
      choice(
        "CMake target, which is built first",
        () => launch(cmakeTarget, { cmakeTarget, args: [] }),
        cmakeTarget,
      ),
    ),
    ...programs
      .filter((path) => !cmakeTargets.includes(basename(path, ".exe")))
      .map(file("built program")),
    ...scripts.filter((path) => !inView.includes(path)).map(file("Python script")),
  ];
}

function anotherProgram(folder: Folder): Choice {
  return {
    label: "Another program...",
    description: "any program or Python script that uses OpenCL",
    alwaysShow: true,
    async configure() {
      const options = { title: "Host Program", openLabel: "Debug", defaultUri: folder?.uri };
      const [program] = (await vscode.window.showOpenDialog(options)) ?? [];
      return program && launchOf(program.fsPath, folder);
    },
  };
}

function ask(choices: Choice[], usual: string | undefined) {
  const list = vscode.window.createQuickPick<Choice>();
  list.title = "What to Debug";
  list.items = choices;
  list.activeItems = [...choices.filter(({ label }) => label === usual), ...choices].slice(0, 1);
  return new Promise<{ item?: Choice; button?: vscode.QuickInputButton }>((settle) => {
    list.onDidAccept(() => settle({ item: list.selectedItems[0] }));
    list.onDidTriggerItemButton(settle);
    list.onDidHide(() => settle({}));
    list.show();
  }).finally(() => list.dispose());
}

/** To update the setting would write the whole list anew, without the user's comments. */
async function append(configuration: Configuration, file: vscode.Uri): Promise<void> {
  const { document, options } = await vscode.window.showTextDocument(file);
  const formattingOptions = {
    insertSpaces: options.insertSpaces !== false,
    tabSize: Number(options.tabSize),
  };
  const changes = modify(document.getText(), ["configurations", -1], configuration, {
    formattingOptions,
  });
  const edit = new vscode.WorkspaceEdit();
  for (const { offset, length, content } of changes) {
    const range = new vscode.Range(
      document.positionAt(offset),
      document.positionAt(offset + length),
    );
    edit.replace(file, range, content);
  }
  if (!(await vscode.workspace.applyEdit(edit)) || !(await document.save())) {
    throw new Error("launch.json could not be changed");
  }
}

async function save(configuration: Configuration, folder: vscode.WorkspaceFolder): Promise<void> {
  const file = vscode.workspace.getConfiguration("launch", folder);
  const others = file.inspect<Configuration[]>("configurations")?.workspaceFolderValue ?? [];
  const uri = vscode.Uri.joinPath(folder.uri, ".vscode", "launch.json");
  if (!existsSync(uri.fsPath)) {
    const scope = vscode.ConfigurationTarget.WorkspaceFolder;
    await file.update("configurations", [configuration], scope);
  } else if (!others.some(({ name }) => name === configuration.name)) {
    await append(configuration, uri);
  }
  await vscode.window.showTextDocument(uri);
}

/** The folder's hosts, and the kernel at the cursor. It asks unless there is only that kernel. */
class Chooser {
  private latest: string | undefined;

  constructor(private readonly kernels: LoneKernels) {}

  async choose(folder: Folder, withKernel: boolean): Promise<Configuration | undefined> {
    requireTrust();
    const kernel = withKernel ? kernelAtCursor() : undefined;
    const choices = await hostsOf(folder);
    if (kernel && choices.length === 0) {
      return this.kernels.configurationFor(kernel);
    }
    if (kernel) {
      choices.push({
        label: `${kernel.name} alone`,
        description: "the kernel with no host, on a launch file's data or on made-up data",
        configure: () => this.kernels.configurationFor(kernel),
      });
    }
    const { item, button } = await ask([...choices, anotherProgram(folder)], this.latest);
    this.latest = item?.label ?? this.latest;
    const configuration = await item?.configure();
    if (configuration && folder && button === SAVE) {
      await save(configuration, folder);
      return undefined;
    }
    return configuration && button === IN_TERMINAL
      ? { ...configuration, console: "integratedTerminal" }
      : configuration;
  }
}

async function hostConfigurations(folder: Folder): Promise<Configuration[]> {
  const found = await Promise.all((await hostsOf(folder)).map(async (it) => it.configure()));
  return found.filter((it) => it !== undefined);
}

function currentFolder(): Folder {
  const document = vscode.window.activeTextEditor?.document;
  return (
    (document && vscode.workspace.getWorkspaceFolder(document.uri)) ??
    vscode.workspace.workspaceFolders?.[0]
  );
}

export function registerConfigurations(kernels: LoneKernels): vscode.Disposable[] {
  const chooser = new Chooser(kernels);
  const cmake = new CmakeTargets();

  const complete = async (folder: Folder, given: Configuration) => {
    const isOpen =
      given.request !== "attach" && Object.keys(given).every((key) => NAMES_NOTHING.test(key));
    const chosen = isOpen ? await chooser.choose(folder, true) : given;
    const whole = chosen && { ...given, ...chosen };
    return folder && typeof whole?.cmakeTarget === "string"
      ? { ...(await cmake.attributesOf(whole.cmakeTarget, folder)), ...whole }
      : whole;
  };

  return [
    vscode.tasks.registerTaskProvider("cldb", cmake),
    vscode.debug.registerDebugConfigurationProvider("cldb", {
      // With no host in sight, one that names nothing keeps F5 as it was.
      async provideDebugConfigurations(folder) {
        return [...(await hostConfigurations(folder)), launch("Choose a host or a kernel", {})];
      },
      resolveDebugConfiguration: (folder, given) =>
        complete(folder ?? currentFolder(), given).catch((error: unknown) => {
          showError(error);
          return undefined;
        }),
      async resolveDebugConfigurationWithSubstitutedVariables(folder, given) {
        return String(given.program).endsWith(".py") && given.python === undefined
          ? { ...given, python: await pythonOf((folder ?? currentFolder())?.uri) }
          : given;
      },
    }),
    vscode.debug.registerDebugConfigurationProvider(
      "cldb",
      { provideDebugConfigurations: hostConfigurations },
      vscode.DebugConfigurationProviderTriggerKind.Dynamic,
    ),
    command("debugHost", async () => {
      const folder = currentFolder();
      const configuration = await chooser.choose(folder, false);
      if (configuration) {
        await vscode.debug.startDebugging(folder, configuration);
      }
    }),
  ];
}
