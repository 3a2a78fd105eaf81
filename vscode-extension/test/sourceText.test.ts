import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { expressionAt, findKernels, findVariables } from "../src/sourceText";

describe("finding kernels", () => {
  const cases: [string, string[]][] = [
    ["kernel void a(int x) {} __kernel\r\nvoid\r\nb()\r\n{}", ["a", "b"]],
    ["kernel __attribute__((reqd_work_group_size(8, 1, 1))) void a(void) {}", ["a"]],
    ["kernel void __attribute__((vec_type_hint(float4))) a(void) {}", ["a"]],
    ["kernel void declared(int x); void helper() {}", []],
    ["// kernel void a() {}\n/* kernel void b() {} */ void my_kernel() {}", []],
    ['void f() { printf("kernel void a() {"); }', []],
  ];
  for (const [text, names] of cases) {
    it(JSON.stringify(text), () =>
      assert.deepEqual(
        findKernels(text).map(({ name }) => name),
        names,
      ),
    );
  }
});

describe("the expression under the mouse, at the bar", () => {
  const cases: [string, string | undefined][] = [
    ["s = v.|xy * 2;", "v.xy"],
    ["s = |v.xy * 2;", "v"],
    ["s = p->|a[i] + 1;", "p->a[i]"],
    ["s = p->a[|i] + 1;", "i"],
    ["s = m[b[i]][j + 1].|x;", "m[b[i]][j + 1].x"],
    ["s = (*p).|y;", "(*p).y"],
    ["s = a[PI|XEL(x, y)];", "PIXEL(x, y)"],
    ["s = (float)|n;", "n"],
    ["i|f(x) {", undefined],
    ["s = 1.|5f;", undefined],
    ["s = 0; // a.|b", undefined],
  ];
  for (const [marked, expected] of cases) {
    it(marked, () => {
      const line = marked.replace("|", "");
      const found = expressionAt(line, marked.indexOf("|"));
      assert.equal(found && line.slice(...found), expected);
    });
  }
});

it("takes variables from the stopped function alone, without members, calls and comments", () => {
  const text =
    "void f(int before) { }\nvoid g(P *p) {\n  n = p->a + v.x; // note\n  h(m); }\nint after;";
  const names = findVariables(text, text.indexOf("\nint after")).map(({ name }) => name);
  assert.deepEqual(names, ["void", "P", "p", "n", "v", "m"]);
});
