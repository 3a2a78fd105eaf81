/**
 * Finds things in OpenCL C by their looks. These run on text that is being typed and may not
 * compile; what a name means is always the server's to say.
 */

export interface Word {
  name: string;
  offset: number;
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const KERNEL =
  /\b(?:__)?kernel(?:_exec)?\b[^;{}]{0,400}?\bvoid\b(?:\s*__attribute__\s*\(\([^;{}]*?\)\))*\s*(\w+)\s*\([^;{}]*\{/g;
const NOT_VALUES = /^(?:if|for|while|switch|return|else|do|case|__attribute__)$/;

/** The text with comments and literals blanked, and every offset as it was. */
function code(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (found) => found.replace(/[^\n]/g, " "));
}

/** The kernels that a file defines, each at the start of its definition. */
export function findKernels(text: string): Word[] {
  return [...code(text).matchAll(KERNEL)].map((match) => ({
    name: match[1] ?? "",
    offset: match.index,
  }));
}

/** The names that may be values, and not pointers or functions, from the start of the function around `end` up to there. */
export function findVariables(text: string, end: number): Word[] {
  const before = code(text).slice(0, end);
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of before
    .slice(0, before.lastIndexOf("\n") + 1)
    .matchAll(/[{};]/g)) {
    depth += mark === "{" ? 1 : mark === "}" ? -1 : 0;
    if (depth <= 0) {
      [depth, start] = [0, index + 1];
    }
  }
  return [...before.slice(start).matchAll(/(?<![\w.]|->)[A-Za-z_]\w*\b(?!\s*(?:[([]|->))/g)].map(
    (match) => ({
      name: match[0],
      offset: start + match.index,
    }),
  );
}

/** Where the bracket at `from` is matched, going one way; -1 if it is not. */
function partner(line: string, from: number, direction: 1 | -1): number {
  let depth = 0;
  for (let i = from; i >= 0 && i < line.length; i += direction) {
    depth += "[(".includes(line.charAt(i)) ? 1 : "])".includes(line.charAt(i)) ? -1 : 0;
    if (depth === 0) {
      return i;
    }
  }
  return -1;
}

/** The start of the chain of names, members, subscripts and calls that ends at `end`. */
function chainStart(line: string, end: number): number {
  let start = end;
  while (/[\])]/.test(line.charAt(start - 1)) && partner(line, start - 1, -1) >= 0) {
    start = partner(line, start - 1, -1);
  }
  start = line.slice(0, start).search(/\w*$/);
  const access = /(?:\.|->)$/.exec(line.slice(0, start));
  return access ? chainStart(line, access.index) : start;
}

/**
 * The expression that the name at `column` ends, with the subscripts or arguments that follow it:
 * all of `p->a[i]` for `a`, and `i` alone for `i`.
 */
export function expressionAt(
  text: string,
  column: number,
): [start: number, end: number] | undefined {
  const line = code(text);
  const nameEnd = column + line.slice(column).search(/\W|$/);
  const name = /\w*$/.exec(line.slice(0, nameEnd))?.[0] ?? "";
  const start = chainStart(line, nameEnd);
  if (name === "" || NOT_VALUES.test(name) || /^\.?\d/.test(line.slice(start))) {
    return undefined;
  }
  let end = nameEnd;
  while (/[[(]/.test(line.charAt(end)) && partner(line, end, 1) >= 0) {
    end = partner(line, end, 1) + 1;
  }
  return [start, end];
}
