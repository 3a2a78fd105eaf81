/** The one editor that all test files share, since starting one takes as long as several tests. */
import { after, before, describe, it } from "node:test";
import { Editor } from "./editor";
import { ONLY_WITH_ALL, packaged } from "./support";

export let editor: Editor;
let started: Promise<Editor> | undefined;

after(async () => (await started)?.close());

export interface Workspace {
  /** The folders of the checkout whose files it gets. */
  folders: [string, ...string[]];
  /** The user's settings while it is open. */
  settings?: object;
}

/** Tests that take their turns in one workspace, with the bundled extension and no Java. */
export function inWorkspace(name: string, { folders, settings }: Workspace, tests: () => void) {
  describe(name, () => {
    before(async () => {
      editor = await (started ??= Editor.start({
        vsix: packaged(`linux-${process.arch}.vsix`),
        extension: "vscode-extension/test/python-extension",
      }));
      editor.server.setUserSettings(settings);
      await editor.openFolder(...folders);
    });
    tests();
  });
}

/** A test that leaves no session, breakpoint or open file to the next. */
export function scenario(name: string, steps: () => Promise<void>): void {
  it(name, () => editor.play(name, steps));
}

export function slowScenario(name: string, steps: () => Promise<void>): void {
  it(name, ONLY_WITH_ALL, () => editor.play(name, steps));
}
