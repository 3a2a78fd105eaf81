import { readFile } from "node:fs/promises";

/** Without a byte order mark, and with plain line ends. Empty for a file that cannot be read. */
export async function readText(path: string): Promise<string> {
  const text = await readFile(path, "utf8").catch(() => "");
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}
