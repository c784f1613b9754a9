import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseYaml, parseYamlDocuments, stringifyYaml } from "../src/yaml.js";

test.each([
  ["yes", true],
  ["N", false],
  ["off", false],
  ["oFF", "oFF"],
  ["0644", 420],
  ["0o17", 15],
  ["089", 89],
  ["-0x1F", -31],
  ["1_000", 1000],
  ["1e3", 1000],
  ["9007199254740993", 9007199254740993n],
  ["-0x8000000000000000", -(2n ** 63n)],
  ["!!float 9007199254740993", 9007199254740992n],
  ["1e18", 10n ** 18n],
  ["1e19", 1e19],
  ["2024-01-01", "2024-01-01"],
  ["12:30:45", "12:30:45"],
  ["=", "="],
  ["~", null],
  ["", null],
  ["'no'", "no"],
  ["!!str 5", "5"],
  ["!!binary aMOp", "hé"],
])("the scalar %s", (text, value) => {
  expect(parseYaml(`a: ${text}`)).toEqual([{ a: value }]);
});

test("a BOM, CRLF, empty documents and lists give the plain objects", () => {
  const text =
    "\ufeff---\r\n# none\r\n---\r\nkind: List\r\nitems:\r\n- kind: A\r\n---\r\nkind: B\r\ntext: |\r\n  x\r\n---\r\n";
  expect(parseYaml(text)).toEqual([{ kind: "A" }, { kind: "B", text: "x\n" }]);
});

test("aliases and merge keys give separate copies", () => {
  const [value] = parseYaml("a: &a {x: [1], z: 1}\nb: {<<: *a, z: 2}\nc: *a");
  expect(value).toEqual({ a: { x: [1], z: 1 }, b: { x: [1], z: 2 }, c: { x: [1], z: 1 } });
  expect(value.c.x).not.toBe(value.a.x);
});

test("values and duplicate keys have positions", () => {
  const [, document] = parseYamlDocuments('a: 1\n---\nlist:\n- x: 1\n- x: 2\n  "z": 3\n  x: 4\n');
  expect(document.locate(["list", 1, "z"])).toEqual({ line: 6, column: 3 });
  expect(document.locate(["list", 0, "missing"])).toEqual({ line: 4, column: 3 });
  expect(document.duplicates).toEqual([{ path: ["list", 1, "x"], line: 7, column: 3 }]);
});

test.each([
  ["a bracket under its key", "a:\n- b: [\n    1,\n  ]\n  c: 2", { a: [{ b: [1], c: 2 }] }],
  ["a brace under its key", "a:\r\n  b: {\r\n  c: 1\r\n  }\r\n", { a: { b: { c: 1 } } }],
  ["items at the margin", "a:\n  b: [\nx\nz, # c\n\t2\n]", { a: { b: ["x z", 2] } }],
  ["quoted lines", "a:\n  b: \"x\nz\\\nw\"\n  c: 'x\n\n  z'", { a: { b: "x zw", c: "x\nz" } }],
  ["a block scalar nearby", "a: [\n]\nb: |\n  [\n  x\n", { a: [], b: "[\nx\n" }],
])("indentation does not count inside brackets and quotes: %s", (_, text, value) => {
  expect(parseYaml(`${text}\n---\n${text}`)).toEqual([value, value]);
});

test("lines with lax indentation keep their positions", () => {
  const [document] = parseYamlDocuments("a:\n  b: {\n  c: 1, c: 2\n  }\n  d: 3");
  expect(document.duplicates).toEqual([{ path: ["a", "b", "c"], line: 3, column: 9 }]);
  expect(document.locate(["a", "d"])).toEqual({ line: 5, column: 3 });
});

const laughs = Array.from(
  { length: 12 },
  (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
);

test.each([
  ["broken text", "a: 1\n b: [", /line 2/],
  [
    "an open bracket",
    "a: [1,\nb: 2\nc: 3\n",
    /line 3, column 2: expected a comma, or the end of the \[ on line 1/,
  ],
  [
    "an open quote in a long text",
    `a: "x\n${"b: 2\n".repeat(50_000)}`,
    /line 1, column 4: this quote/,
  ],
  ["a quote across documents", 'a: "x\n---\nb"', /line 1, column 4: this quote/],
  ["a fault after lax indentation", "a: [\n]\nb: 1\nc: d: e", /line 4/],
  ["an unknown alias", "a: 1\nb: *x", /line 2, column 4: unknown alias/],
  ["an alias bomb", `a0: &a0 x\n${laughs.join("\n")}`, /aliases expand to more than/],
  ["an alias inside itself", "a: &a [*a]", /inside its own anchor/],
  [
    "one long text named many times",
    `a: &a ${"x".repeat(1e5)}\nb: [${"*a,".repeat(1000)}]`,
    /more than 50000000 characters/,
  ],
  ["deep keys", "? ".repeat(100_000), /nested more than/],
  ["deep nesting", "[".repeat(100_000), /depth|nest/i],
  ["infinity", "a: .inf", /no infinity/],
  ["a mapping as a key", "a: {{ b }}", /a key must be/],
])("%s is refused", (_, text, message) => {
  expect(() => parseYaml(text)).toThrow(message);
});

test("bytes are refused with advice", () => {
  expect(() => parseYaml(Buffer.from("a: 1"))).toThrow('read a file as "utf8"');
});

test("objects are written in kubectl's layout", () => {
  const objects = [
    { kind: "A", data: { on: "no", mode: "0644" }, list: [{ at: new Date(0) }] },
    { kind: "B" },
  ];
  expect(stringifyYaml(objects)).toBe(
    "kind: A\ndata:\n  'on': 'no'\n  mode: '0644'\nlist:\n- at: '1970-01-01T00:00:00.000Z'\n---\nkind: B\n",
  );
});

test("what says which thing an object is comes first, and large integers keep their digits", () => {
  const container = {
    args: ["0o17", "0o7777777777777777777777777"],
    image: "a",
    name: "b",
    id: 2n ** 63n - 1n,
  };
  expect(stringifyYaml({ spec: [container], metadata: {}, apiVersion: "v1" })).toBe(
    `apiVersion: v1
metadata: {}
spec:
- name: b
  image: a
  args:
  - '0o17'
  - '0o7777777777777777777777777'
  id: 9223372036854775807
`,
  );
});

test("what is written is read back the same", () => {
  const text = fc.oneof(
    fc.stringMatching(/^[-+]?[0-9._xXoObBeE]{1,6}$/),
    fc.string({ unit: fc.constantFrom(..."ab \n\t:#-'\"<~\u0085\u2028é") }),
    fc.constantFrom("__proto__", "<<", "y", "Null", "---"),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.double({ min: 1e-9, max: 1e9, noNaN: true }),
      fc.constantFrom(true, false, null),
      fc.array(tie("value")),
      fc.dictionary(text, tie("value")),
    ),
  }));
  fc.assert(
    fc.property(fc.array(fc.record({ value }), { maxLength: 3 }), (objects) => {
      expect(parseYaml(stringifyYaml(objects))).toEqual(objects);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a large text has the same positions as a small one", () => {
  const [, document] = parseYamlDocuments(`a: ${"x".repeat(100_000)}\n---\nb:\n  c: 1\n`);
  expect(document.locate([])).toEqual({ line: 3, column: 1 });
  expect(document.locate(["b", "c"])).toEqual({ line: 4, column: 3 });
});

const fixture = (name) =>
  readFileSync(new URL(`../../../tests/fixtures/yaml/${name}.yaml`, import.meta.url), "utf8");

test.each([
  ["anchor-with-dot", /line 6, column 6: a name after &/],
  ["block-starts-with-tab", /line 7, column 5: a block cannot start with a tab/],
  ["content-after-separator", /line 1, column 1: kubectl takes only a comment after ---/],
  ["directive", /line 1, column 1: kubectl takes no directive/],
  ["line-separator", /line 6, column 10: expected a key/],
  ["surrogate-escape", /line 6, column 7: this escape is no whole character/],
  ["tab-before-comment", /line 6, column 1: a tab cannot indent/],
])("%s is refused, as by kubectl", (name, message) => {
  expect(() => parseYaml(fixture(name))).toThrow(message);
});

test("what kubectl takes and YAML 1.2 does not", () => {
  const [pod] = parseYaml(fixture("dash-in-flow-list"));
  expect(pod.spec.containers[0].command).toEqual(["kubectl", "apply", "-f", "-"]);
  expect(parseYaml(fixture("block-sign-under-key"))[0].data).toEqual({ k: "text\n" });
});

test.each([
  ["a: 1\n...\n# c\nb: 2\n", { line: 4, column: 1 }],
  [" a: 1\nb: 2\n", { line: 2, column: 1 }],
  ["{a: 1}\n{b: 2}\n", { line: 2, column: 1 }],
  ["a: 1\n...\n# c\n...\n", undefined],
])("a document says what kubectl ignores in %j", (text, position) => {
  const documents = parseYamlDocuments(text);
  expect(documents.map(({ value, ignoredFrom }) => [value, ignoredFrom])).toEqual([
    [{ a: 1 }, position],
  ]);
});

test("numbers as keys are spelt as kubectl spells them", () => {
  const [value] = parseYaml("0x1F: a\n1.50: b\n1e6: c\n9007199254740993: d");
  expect(Object.keys(value)).toEqual(["31", "1.5", "1e+06", "9007199254740993"]);
});

test("a List's items, aliased values and merged keys have positions", () => {
  const [{ locate }] = parseYamlDocuments("items:\n- &a\n  x: 1\n- <<: *a\n  z: *a\n");
  expect(locate(["items", 1])).toEqual({ line: 4, column: 3 });
  expect(locate(["items", 1, "x"])).toEqual({ line: 3, column: 3 });
  expect(locate(["items", 1, "z", "x"])).toEqual({ line: 3, column: 3 });
});
