import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

const IN_ENVIRONMENT = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

/** The part of the Python extension's API that tells which interpreter is selected. */
interface PythonApi {
  environments: {
    getActiveEnvironmentPath(resource?: vscode.Uri): object;
    resolveEnvironment(path: object): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  };
}

/** The Python that is selected for a folder, or else that of its virtual environment. */
export async function pythonOf(folder: vscode.Uri | undefined): Promise<string | undefined> {
  const api = await vscode.extensions.getExtension<PythonApi>("ms-python.python")?.activate();
  const selected = await api?.environments.resolveEnvironment(
    api.environments.getActiveEnvironmentPath(folder),
  );
  const own = folder ? [".venv", "venv"].map((it) => join(folder.fsPath, it, IN_ENVIRONMENT)) : [];
  return selected?.executable.uri?.fsPath ?? own.find(existsSync);
}
