import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type Browser, chromium, type Frame, type Locator, type Page } from "playwright-core";
import { CodeServer, type Setup } from "./codeServer";
import { shortcutOf } from "./shortcuts";
import { eventually, findOnPath, insist, PATIENCE_MS, ROOT } from "./support";

const WINDOW = { width: 1440, height: 860 };
const STOP_BUTTON = ".command-center :is(.codicon-debug-stop, .codicon-debug-disconnect)";
const BREAKPOINT = ".glyph-margin-widgets [class*='codicon-debug-breakpoint']";
const THEMES = [
  ["light", "vs"],
  ["dark", "vs-dark"],
] as const;

/** A window of real VS Code, in Chromium. The path of its workspace has a space and an accent. */
export class Editor {
  workspace = "";

  private constructor(
    readonly page: Page,
    readonly home: string,
    private readonly browser: Browser,
    readonly server: CodeServer,
  ) {}

  static async start(setup: Setup): Promise<Editor> {
    const home = mkdtempSync(join(tmpdir(), "cldb-editor-"));
    const server = new CodeServer(home, setup);
    try {
      const browser = await chromium.launch({
        executablePath: findOnPath("chromium"),
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
      });
      const page = await browser.newPage({ viewport: WINDOW, colorScheme: "dark" });
      page.setDefaultTimeout(PATIENCE_MS);
      return new Editor(page, home, browser, server);
    } catch (error) {
      await server.close();
      throw error;
    }
  }

  /** Opens a workspace of copies of the files in these folders of the checkout. */
  async openFolder(...folders: [string, ...string[]]): Promise<void> {
    this.workspace = join(this.home, "mes données", basename(folders[0]));
    folders.forEach((folder) => cpSync(join(ROOT, folder), this.workspace, { recursive: true }));
    await this.page.goto(`${await this.server.url()}/?folder=${encodeURI(this.workspace)}`);
    await this.sees(".explorer-item", /\.cl$/);
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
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

  /** Runs a command by its key, or else from the palette once it is enabled. */
  async command(title: string): Promise<void> {
    const key = shortcutOf(title);
    await (key
      ? this.page.keyboard.press(key)
      : this.pick(() => this.page.keyboard.press("F1"), `>${title}`, title));
  }

  async open(file: string, text?: string): Promise<void> {
    const query = text ? `${file}:${this.lineOf(file, text)}` : file;
    await this.pick(() => this.command("Go to File"), query, file);
    await this.sees(".tab.active", file);
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    if (text) {
      await this.sees(".statusbar-item", `Ln ${this.lineOf(file, text)},`);
    }
  }

  /** Types at the start of the line that shows this text, and saves the file. */
  async prepend(line: string, text: string): Promise<void> {
    await this.click(".editor-instance .view-line", line);
    await this.page.keyboard.press("Home");
    await this.page.keyboard.type(text);
    await this.sees(".editor-instance .view-line", text);
    await this.command("File: Save");
    await this.page.locator(".tab.active.dirty").waitFor({ state: "hidden" });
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
    await this.page.locator(".quick-input-box input").press("Enter");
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
    if (file.endsWith(".cl")) {
      await this.sees(".codelens-decoration a", "Debug");
    }
    const earlier = await this.page.locator(BREAKPOINT).count();
    if (condition) {
      await this.command("Debug: Add Conditional Breakpoint...");
      await this.click(".breakpoint-widget .view-lines");
      await this.page.keyboard.insertText(condition);
      await this.sees(".breakpoint-widget .view-line", condition);
      await this.page.keyboard.press("Enter");
    } else {
      await this.command("Debug: Toggle Breakpoint");
    }
    await this.page.locator(BREAKPOINT).nth(earlier).waitFor();
  }

  async lens(title: string): Promise<void> {
    await this.click(".codelens-decoration a", title);
  }

  async debug(configuration: string): Promise<void> {
    await this.pick(() => this.command("Go to File"), `debug ${configuration}`, configuration);
  }

  async stoppedAt(frame: string, file: string, text: string): Promise<void> {
    await this.sees(
      ".debug-call-stack .stack-frame",
      new RegExp(`^${frame}${file}${this.lineOf(file, text)}:`),
    );
    await this.sees(STOP_BUTTON);
  }

  /** Waits for a value that stands beside the code. */
  async showsValue(name: string, value: number): Promise<void> {
    await this.sees(".editor-instance .view-line", new RegExp(`\\b${name}\\s=\\s${value}\\b`));
  }

  async focusedOn(workItem: string): Promise<void> {
    await this.sees(".statusbar-item", `Work-item (${workItem})`);
  }

  async prints(text: string | RegExp): Promise<void> {
    await this.command("Debug Console: Focus on Debug Console View");
    await this.sees(".repl .monaco-list-row", text);
  }

  /** It passes at once before a session has begun, so see something of that session first. */
  async sessionEnds(): Promise<void> {
    await this.page.locator(STOP_BUTTON).waitFor({ state: "hidden" });
  }

  /** Ends the session, if there is one and no more, and leaves no breakpoint or editor behind. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.command("Debug: Stop");
    await this.sessionEnds();
    await this.command("Clear the Window");
    await this.page.locator(".tab").first().waitFor({ state: "hidden" });
  }

  /** Plays a test's steps, and resets the window for the next test whatever comes of them. */
  async play(name: string, steps: () => Promise<void>): Promise<void> {
    const stem = name.replace(/\W+/g, "-").slice(0, 30);
    try {
      await steps();
    } catch (error) {
      await this.page.screenshot({ path: join("out", "failures", `${stem}.png`) });
      throw error;
    } finally {
      await this.screenshot(stem);
      await this.reset();
    }
  }

  webview(name: "map" | "buffer" | "trace" | "launches"): Promise<Frame> {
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
    if (!folder) {
      return;
    }
    for (const [colorScheme, theme] of THEMES) {
      await this.page.setViewportSize(size);
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`.monaco-workbench.${theme}`).waitFor();
      await this.page.waitForTimeout(1500);
      await this.page.screenshot({ path: resolve(folder, `${name}-${colorScheme}.png`) });
      await this.page.setViewportSize(WINDOW);
    }
  }

  /** The list is made when it opens, so it is opened until it has the row, which is chosen once. */
  private async pick(show: () => Promise<void>, query: string, label: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    // Until the query has taken effect, the rows have no highlights and are about to move.
    const whole = new RegExp(`^${label.replace(/\W/g, "\\$&")}$`);
    const name = this.page.locator(".label-name:has(.highlight)", { hasText: whole });
    const row = this.page.locator(".quick-input-list").locator(name).first();
    await insist(async (timeout) => {
      if (await input.isVisible()) {
        await input.press("Escape", { timeout });
      }
      await show();
      await input.fill(query, { timeout });
      await row.waitFor({ timeout });
    });
    // A click may be lost when more rows come in.
    const isActive = await this.page
      .locator(".quick-input-list .focused")
      .filter({ has: name })
      .count();
    await (isActive ? input.press("Enter") : row.click());
  }
}
