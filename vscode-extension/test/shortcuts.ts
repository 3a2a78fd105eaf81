/** Keys for VS Code's own commands that most tests need. The palette takes half a second for each. */
const COMMANDS = {
  "Go to File": ["workbench.action.focusFirstEditorGroup", "workbench.action.quickOpen"],
  "File: Save": ["workbench.action.files.save"],
  "Debug: Toggle Breakpoint": ["editor.debug.action.toggleBreakpoint"],
  "Debug: Add Conditional Breakpoint...": ["editor.debug.action.conditionalBreakpoint"],
  "Debug: Stop": ["workbench.action.debug.stop"],
  "Debug Console: Focus on Debug Console View": ["workbench.panel.repl.view.focus"],
  "Problems: Focus on Problems View": ["workbench.panel.markers.view.focus"],
  "Clear the Window": [
    "workbench.debug.viewlet.action.removeAllBreakpoints",
    "workbench.debug.panel.action.clearReplAction",
    "notifications.clearAll",
    "workbench.action.closeAllGroups",
  ],
};

export const KEYBINDINGS = Object.values(COMMANDS).map((commands, index) => ({
  key: `ctrl+shift+alt+f${index + 1}`,
  command: "runCommands",
  args: { commands },
}));

export function shortcutOf(title: string): string | undefined {
  const index = Object.keys(COMMANDS).indexOf(title);
  return index < 0 ? undefined : `Control+Shift+Alt+F${index + 1}`;
}
