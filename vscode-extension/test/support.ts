import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_S ?? 120) * 1000;

/** npm runs the tests in the extension's folder. */
export const ROOT = resolve("..");

/** One of the files that bin/package makes. */
export function packaged(ending: string): string {
  const dist = join(ROOT, "dist");
  const name = readdirSync(dist).find((file) => file.endsWith(ending));
  if (!name) {
    throw new Error(`dist/ has no *${ending}; run bin/package`);
  }
  return join(dist, name);
}

/** Polls until the probe gives something. */
export async function eventually<T>(
  what: string,
  probe: () => T | Promise<T>,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(100)) {
    const found = await probe();
    if (found) {
      return found;
    }
  }
  throw new Error(`gave up waiting for ${what}`);
}
