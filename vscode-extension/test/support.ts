import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_S ?? 120) * 1000;
const FIRST_TRY_MS = 2000;

/** The options of a slow test, for which the usual test command has no time. */
export const ONLY_WITH_ALL = { skip: process.env.ALL_TESTS !== "yes" && "bin/test --all runs it" };

/** npm runs the tests in the extension's folder. */
export const ROOT = resolve("..");

/** One of the files that bin/package makes. */
export function packaged(ending: string): string {
  const dist = join(ROOT, "dist");
  const [name, ...others] = readdirSync(dist).filter((file) => file.endsWith(ending));
  if (!name || others.length > 0) {
    throw new Error(`dist/ must have one *${ending}; empty it, and run bin/package`);
  }
  return join(dist, name);
}

export function findOnPath(name: string): string {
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
  return { HOME: scratch, PATH: bin, SHELL: "/bin/bash", HISTFILE: "", LANG: "C.UTF-8" };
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

/**
 * Repeats a gesture that VS Code ignores when it comes too early, with twice the time for each try.
 * Doing it twice must be the same as doing it once.
 */
export async function insist(gesture: (timeoutMs: number) => Promise<void>): Promise<void> {
  for (let timeoutMs = FIRST_TRY_MS; ; timeoutMs *= 2) {
    try {
      return await gesture(timeoutMs);
    } catch (error) {
      if (timeoutMs * 2 > PATIENCE_MS) {
        throw error;
      }
    }
  }
}
