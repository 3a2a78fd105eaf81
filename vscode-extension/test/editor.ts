import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { type Browser, chromium, type Frame, type Locator, type Page } from "playwright-core";
import { eventually, PATIENCE_MS, ROOT } from "./support";

const WINDOW = { width: 1440, height: 860 };

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "debug.openDebug": "openOnSessionStart",
  "debug.toolBarLocation": "docked",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "window.autoDetectColorScheme": true,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export interface Setup {
  vsix: string;
  /** Folders whose files together make the workspace. */
  folders: string[];
  settings?: object;
  machineSettings?: object;
  untrusted?: boolean;
}

function findOnPath(name: string): string {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!found) {
    throw new Error(`${name} is not on the PATH; bin/test installs it`);
  }
  return found;
}

/** An environment like that of a user with no Java: every program of the system but Java's. */
export function withoutJava(scratch: string): NodeJS.ProcessEnv {
  const bin = join(scratch, "bin");
  mkdirSync(bin);
  for (const name of readdirSync("/usr/bin").filter((name) => !name.startsWith("java"))) {
    symlinkSync(join("/usr/bin", name), join(bin, name));
  }
  return { HOME: scratch, PATH: bin, SHELL: "/bin/bash", LANG: "C.UTF-8" };
}

/** Real VS Code, as code-server in Chromium, with a packaged extension and a workspace of its own. */
export class Editor {
  private constructor(
    readonly page: Page,
    readonly workspace: string,
    private readonly browser: Browser,
    private readonly server: ChildProcess,
  ) {}

  static async start({
    vsix,
    folders,
    settings,
    machineSettings,
    untrusted,
  }: Setup): Promise<Editor> {
    const scratch = mkdtempSync(join(tmpdir(), "cldb-editor-"));
    const workspace = join(scratch, "tonemap");
    folders.forEach((folder) => cpSync(join(ROOT, folder), workspace, { recursive: true }));
    for (const [scope, values] of [
      ["User", { ...SETTINGS, ...settings }],
      ["Machine", machineSettings ?? {}],
    ] as const) {
      mkdirSync(join(scratch, "data", scope), { recursive: true });
      writeFileSync(join(scratch, "data", scope, "settings.json"), JSON.stringify(values));
    }

    // Its own Node comes first: on an older one code-server loads, but sets no breakpoints.
    const command = process.env.CODE_SERVER ?? findOnPath("code-server");
    const bare = withoutJava(scratch);
    const env = {
      ...bare,
      PATH: dirname(command) + delimiter + bare.PATH,
      EXTENSIONS_GALLERY: "{}",
    };
    const places = [
      "--config",
      join(scratch, "config.yaml"),
      "--user-data-dir",
      join(scratch, "data"),
      "--extensions-dir",
      join(scratch, "extensions"),
    ];
    execFileSync(command, [...places, "--install-extension", vsix], { env, stdio: "pipe" });
    const flags = [
      "--bind-addr",
      "127.0.0.1:0",
      "--auth",
      "none",
      "--disable-telemetry",
      "--disable-update-check",
      ...(untrusted ? [] : ["--disable-workspace-trust"]),
    ];
    const server = spawn(command, [...places, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    try {
      let log = "";
      server.stdout.on("data", (text) => (log += String(text)));
      const url = await eventually(
        "code-server to listen",
        () => /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0],
      );
      const browser = await chromium.launch({
        executablePath: findOnPath("chromium"),
        args: ["--disable-gpu", "--disable-quic"],
      });
      const page = await browser.newPage({
        viewport: WINDOW,
        colorScheme: "dark",
      });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.goto(`${url}/?folder=${workspace}`);
      await page
        .getByRole("treeitem", { name: "tonemap.cl", exact: true })
        .waitFor({ state: "attached" });
      return new Editor(page, workspace, browser, server);
    } catch (error) {
      await endGroup(server);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    await endGroup(this.server);
    rmSync(dirname(this.workspace), { recursive: true, force: true, maxRetries: 10 });
  }

  /** Waits until something that matches the selector shows this text. */
  async sees(selector: string, text: string | RegExp = ""): Promise<Locator> {
    const found = this.page.locator(selector).filter({ hasText: text, visible: true }).first();
    await found.waitFor();
    return found;
  }

  async click(selector: string, text: string | RegExp = ""): Promise<void> {
    await (await this.sees(selector, text)).click();
  }

  /** Runs a command from the palette. One that is not enabled yet is looked for again. */
  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async open(file: string, text?: string): Promise<void> {
    await this.command("View: Focus First Editor Group");
    await this.pick(text ? `${file}:${this.lineOf(file, text)}` : file, file);
    await this.sees(".tab.active", file);
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }

  /** Types at the start of the line that shows this text, and saves the file. */
  async prepend(line: string, text: string): Promise<void> {
    await this.click(".editor-instance .view-line", line);
    await this.page.keyboard.press("Home");
    await this.page.keyboard.type(text);
    await this.sees(".editor-instance .view-line", text);
    await this.command("File: Save");
  }

  /** Chooses from the open context menu, which takes no click in its first moments. */
  async choose(title: string): Promise<void> {
    await this.page.getByRole("menuitem", { name: title }).hover();
    await this.page.keyboard.press("Enter");
  }

  /** Answers the input box or quick pick with this title. */
  async answer(title: string, text: string): Promise<void> {
    await this.sees(".quick-input-title", title);
    await this.page.locator(".quick-input-box input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  lineOf(file: string, text: string): number {
    return (
      readFileSync(join(this.workspace, file), "utf8")
        .split("\n")
        .findIndex((line) => line.includes(text)) + 1
    );
  }

  async breakAt(file: string, text: string, condition?: string): Promise<void> {
    await this.open(file, text);
    await this.sees(".codelens-decoration", "Debug");
    if (condition) {
      await this.command("Debug: Add Conditional Breakpoint...");
      await this.click(".breakpoint-widget .view-lines");
      await this.page.keyboard.insertText(condition);
      await this.page.keyboard.press("Enter");
    } else {
      await this.command("Debug: Toggle Breakpoint");
    }
    await this.sees(".monaco-editor [class*='codicon-debug-breakpoint']");
  }

  async lens(title: string): Promise<void> {
    await this.click(".codelens-decoration a", title);
  }

  async debug(configuration: string): Promise<void> {
    await this.pick(`debug ${configuration}`, configuration);
  }

  async stoppedAt(frame: string, file: string, text: string): Promise<void> {
    await this.sees(
      ".debug-call-stack .stack-frame",
      new RegExp(`^${frame}${file}${this.lineOf(file, text)}:`),
    );
  }

  async focusedOn(workItem: string): Promise<void> {
    await this.sees(".statusbar-item", `Work-item (${workItem})`);
  }

  /** Ends the session, and leaves no breakpoint or editor behind. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.command("View: Close All Editor Groups");
    await this.page.keyboard.press("Shift+F5");
    await this.page.locator(".monaco-workbench:not(.debugging)").waitFor();
    await this.command("Remove All Breakpoints");
    await this.command("Notifications: Clear All Notifications");
  }

  webview(name: "map" | "buffer" | "trace"): Promise<Frame> {
    return eventually(`the ${name} page`, async () => {
      for (const frame of this.page.frames()) {
        if (
          await frame
            .locator(`body#${name} .bar`)
            .count()
            .catch(() => 0)
        ) {
          return frame;
        }
      }
      return undefined;
    });
  }

  /** With SCREENSHOTS set to a folder, saves the window there in both themes. */
  async screenshot(name: string, size = WINDOW): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    for (const [colorScheme, theme] of folder
      ? ([
          ["light", "vs"],
          ["dark", "vs-dark"],
        ] as const)
      : []) {
      await this.page.setViewportSize(size);
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`.monaco-workbench.${theme}`).waitFor();
      await this.page.waitForTimeout(1500);
      await this.page.screenshot({ path: resolve(folder ?? "", `${name}-${colorScheme}.png`) });
      await this.page.setViewportSize(WINDOW);
    }
  }

  private async pick(query: string, label: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    const row = this.page
      .locator(".quick-input-list .label-name")
      .getByText(label, { exact: true })
      .first();
    await eventually(`'${label}' to be offered`, async () => {
      await this.page.keyboard.press("F1");
      try {
        await input.fill(query, { timeout: 3000 });
        await row.click({ timeout: 3000 });
        return true;
      } catch {
        await this.page.keyboard.press("Escape");
        return false;
      }
    });
  }
}

async function endGroup(leader: ChildProcess): Promise<void> {
  if (leader.pid !== undefined && leader.exitCode === null) {
    process.kill(-leader.pid, "SIGKILL");
    await once(leader, "exit");
  }
}
