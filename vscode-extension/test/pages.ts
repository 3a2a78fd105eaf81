/** Gestures in the extension's own pages. */
import type { Frame } from "playwright-core";

export async function shows(frame: Frame, selector: string, text: string | RegExp): Promise<void> {
  await frame.locator(selector).filter({ hasText: text }).first().waitFor();
}

export async function enter(frame: Frame, label: string, text: string): Promise<void> {
  await frame.getByLabel(label).fill(text);
  await frame.getByLabel(label).press("Enter");
}

/** Clicks the middle of a cell of a square picture with so many cells along its side. */
export async function clickCell(
  frame: Frame,
  side: number,
  column: number,
  row: number,
): Promise<void> {
  await frame.locator("body:not(.stale)[aria-busy=false] canvas").waitFor();
  const { width = 0, height = 0 } = (await frame.locator("canvas").boundingBox()) ?? {};
  const fit = Math.min(width / side, height / side, 48);
  const size = fit >= 4 ? Math.floor(fit) : fit;
  await frame
    .locator("canvas")
    .click({ position: { x: (column + 0.5) * size, y: (row + 0.5) * size } });
}
