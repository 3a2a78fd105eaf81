import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { KEYBINDINGS } from "./shortcuts";
import { eventually, findOnPath, ROOT, withoutJava } from "./support";

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "debug.openDebug": "openOnSessionStart",
  // There it is in sight whatever view is open, and tells whether a session runs.
  "debug.toolBarLocation": "commandCenter",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "terminal.integrated.commandsToSkipShell": ["runCommands"],
  "terminal.integrated.gpuAcceleration": "off",
  "window.autoDetectColorScheme": true,
  // A stop takes the keyboard to the editor, and would close the palette under a test's hands.
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export interface Setup {
  vsix: string;
  settings?: object;
  machineSettings?: object;
  untrusted?: boolean;
  /** A folder of the checkout that holds one more extension. */
  extension?: string;
}

/** The back end of real VS Code, with a packaged extension, a home of its own and no Java. */
export class CodeServer {
  private readonly process: ChildProcess;
  private readonly data: string;
  private log = "";

  constructor(home: string, { vsix, settings, machineSettings, untrusted, extension }: Setup) {
    this.data = join(home, "data");
    this.setUserSettings(settings);
    this.write("User/keybindings.json", KEYBINDINGS);
    this.write("Machine/settings.json", machineSettings ?? {});

    const command = process.env.CODE_SERVER ?? findOnPath("code-server");
    const bare = withoutJava(home);
    // Its own Node comes first: on an older one code-server loads, but sets no breakpoints.
    const env = {
      ...bare,
      PATH: dirname(command) + delimiter + bare.PATH,
      EXTENSIONS_GALLERY: "{}",
    };
    const places = [
      `--config=${join(home, "config.yaml")}`,
      `--user-data-dir=${this.data}`,
      `--extensions-dir=${join(home, "extensions")}`,
    ];
    const flags = [
      "--bind-addr=127.0.0.1:0",
      "--auth=none",
      "--disable-telemetry",
      "--disable-update-check",
      ...(untrusted ? [] : ["--disable-workspace-trust"]),
    ];
    if (extension) {
      cpSync(join(ROOT, extension), join(home, "extensions", "other"), { recursive: true });
    }
    execFileSync(command, [...places, "--install-extension", vsix], { env, stdio: "pipe" });
    this.process = spawn(command, [...places, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process.stdout?.on("data", (text) => (this.log += String(text)));
  }

  setUserSettings(settings: object = {}): void {
    this.write("User/settings.json", { ...SETTINGS, ...settings });
  }

  url(): Promise<string> {
    return eventually(
      "code-server to listen",
      () => /http:\/\/127\.0\.0\.1:\d+/.exec(this.log)?.[0],
    );
  }

  /** Ends it with all that it started. */
  async close(): Promise<void> {
    if (this.process.pid !== undefined && this.process.exitCode === null) {
      process.kill(-this.process.pid, "SIGKILL");
      await once(this.process, "exit");
    }
  }

  private write(file: string, content: object): void {
    const path = join(this.data, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(content));
  }
}
