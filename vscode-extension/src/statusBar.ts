import * as vscode from "vscode";
import { asLabel } from "./commands";
import type { LaunchView, Profile } from "./protocol";
import type { Session } from "./session";

const BEFORE_A_LAUNCH: [string, string] = [
  "$(circuit-board) Device",
  "Click to play another device.",
];

const RUNNING: [string, string] = ["$(play) Running", "Click to see all launches."];

/** The launch stays shown for so long after a stop, so that stepping does not make it flicker. */
const STEP_MS = 300;

export function idOf(launch: LaunchView): string {
  return launch.workItem.slice(0, launch.globalSize.length).join(", ");
}

function item(id: string, name: string, command: string, priority: number): vscode.StatusBarItem {
  const made = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left, priority);
  made.name = name;
  made.command = command;
  return made;
}

/** Hides an item that has nothing to say. */
function show(
  shown: vscode.StatusBarItem,
  words: [text: string, tooltip: string] | undefined,
): void {
  if (words) {
    [shown.text, shown.tooltip] = words;
    shown.show();
  } else {
    shown.hide();
  }
}

function ofWorkItem(launch: LaunchView): [string, string] {
  return [
    `$(${launch.pinned ? "pinned" : "target"}) Work-item (${idOf(launch)})`,
    `One of ${launch.globalSize.join(" × ")}, in groups of ${launch.localSize.join(" × ")}. Click to focus another.`,
  ];
}

function ofLaunch({ number, kernel }: LaunchView, past: boolean): [string, string] {
  return [
    past ? `$(history) Past launch ${number}: ${kernel}` : `$(rocket) Launch ${number}: ${kernel}`,
    `Launch ${number} of ${kernel}${past ? ", which is read-only" : ""}. Click to see all launches.`,
  ];
}

function ofHost(past: boolean): [string, string] {
  return [
    past ? "$(history) Past call of the host" : "$(rocket) In the host",
    "The stop is between launches. Click to see them.",
  ];
}

function ofProfile({ name, subGroupSize, lockstep, chaos }: Profile): [string, string] {
  return [
    `$(circuit-board) ${name === "cldb" ? "cldb's device" : `Like ${asLabel(name)}`}${chaos ? `, chaos ${chaos}` : ""}`,
    `Sub-groups of ${subGroupSize}${lockstep ? ", in lockstep" : ""}. Click to play another device.`,
  ];
}

/** The followed session's launch, work-item and profile. */
export function registerStatusBar(session: Session): vscode.Disposable[] {
  const launchItem = item("cldb.launch", "Launch", "cldb.launches", 21);
  const workItem = item("cldb.workItem", "Focused Work-Item", "cldb.focus", 20);
  const profile = item("cldb.profile", "Device Profile", "cldb.chooseProfile", 19);
  let delay: NodeJS.Timeout | undefined;
  const update = () => {
    clearTimeout(delay);
    const { stop, latestLaunch: latest } = session;
    const isInHost = stop !== undefined && !stop.launch;
    if (stop) {
      show(launchItem, stop.launch ? ofLaunch(stop.launch, stop.past) : ofHost(stop.past));
    } else if (latest) {
      delay = setTimeout(() => show(launchItem, RUNNING), STEP_MS);
    } else {
      show(launchItem, undefined);
    }
    // These two stay while the program runs.
    show(workItem, latest && !isInHost ? ofWorkItem(latest) : undefined);
    show(profile, latest ? ofProfile(latest.profile) : isInHost ? BEFORE_A_LAUNCH : undefined);
  };
  return [
    launchItem,
    workItem,
    profile,
    session.onStop(update),
    { dispose: () => clearTimeout(delay) },
  ];
}
