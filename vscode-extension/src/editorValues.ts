import * as vscode from "vscode";
import { expressionAt, findVariables } from "./sourceText";

export function expressionRange(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): vscode.Range | undefined {
  const found = expressionAt(document.lineAt(line).text, character);
  return found && new vscode.Range(line, found[0], line, found[1]);
}

/** Each variable is shown once, where it was last mentioned, so that the values stay readable. */
function inlineValues(document: vscode.TextDocument, stop: vscode.Range): vscode.InlineValue[] {
  const end = document.offsetAt(document.lineAt(stop.start.line).range.end);
  const last = new Map(
    findVariables(document.getText(), end).map(({ name, offset }) => [name, offset]),
  );
  return [...last].map(([name, offset]) => {
    const range = new vscode.Range(
      document.positionAt(offset),
      document.positionAt(offset + name.length),
    );
    return new vscode.InlineValueVariableLookup(range, name);
  });
}

/** Tells VS Code what to ask the adapter for, in hovers and beside the code. */
export function registerEditorValues(): vscode.Disposable[] {
  return [
    vscode.languages.registerEvaluatableExpressionProvider("opencl", {
      provideEvaluatableExpression(document, position) {
        const range = expressionRange(document, position);
        return range && new vscode.EvaluatableExpression(range);
      },
    }),
    vscode.languages.registerInlineValuesProvider("opencl", {
      provideInlineValues: (document, _, context) =>
        inlineValues(document, context.stoppedLocation),
    }),
  ];
}
