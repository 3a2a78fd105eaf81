import * as vscode from "vscode";
import { asLabel, command } from "./commands";
import type { Session } from "./session";

const PROFILE_FILES = "**/*cldb-profile.json";
const MOST_FILES = 50;
const NAME_ENDING = / \(like [^()]*\)$/;
const BUILT_IN = {
  cldb: "cldb's own device, which favours no vendor",
  nvidia: "An NVIDIA GPU",
  amd: "An AMD GPU",
  intel: "An Intel GPU",
};

/** A profile's name or the path of its file. */
async function pickProfile(current: string | undefined): Promise<string | undefined> {
  const files = await vscode.workspace.findFiles(PROFILE_FILES, undefined, MOST_FILES);
  const choices: (vscode.QuickPickItem & { like?: string })[] = [
    ...Object.entries(BUILT_IN).map(([like, description]) => ({
      label: like,
      description: like === current ? `${description} (now)` : description,
      like,
    })),
    ...files.map((file) => ({
      label: asLabel(vscode.workspace.asRelativePath(file)),
      like: file.fsPath,
    })),
    { label: "Another file...", description: "As cldb devices --save writes it" },
  ];
  const choice = await vscode.window.showQuickPick(choices, {
    title: "Play Another Device",
    placeHolder: 'The run starts again. To keep the choice, set "like" in its configuration.',
  });
  if (!choice || choice.like) {
    return choice?.like;
  }
  return (await vscode.window.showOpenDialog({ filters: { Profile: ["json"] } }))?.[0]?.fsPath;
}

async function chooseProfile(session: Session): Promise<void> {
  const running = session.current;
  if (!running) {
    throw new Error("no kernel is being debugged");
  }
  const { configuration, workspaceFolder } = running;
  if (configuration.recording) {
    throw new Error("a recording plays the device that it was made with");
  }
  if (configuration.request === "attach") {
    throw new Error('cldb cannot start an attached host again; set "like" in the configuration');
  }
  const like = await pickProfile(session.latestLaunch?.profile.name);
  if (!like) {
    return;
  }
  // Under its old name, Restart would go back to what launch.json says.
  const name = `${configuration.name.replace(NAME_ENDING, "")} (like ${like.replace(/.*[\\/]/, "")})`;
  await vscode.debug.stopDebugging(running);
  await vscode.debug.startDebugging(workspaceFolder, {
    ...configuration,
    name,
    like,
    device: undefined,
  });
}

export function registerProfiles(session: Session): vscode.Disposable {
  return command("chooseProfile", () => chooseProfile(session));
}
