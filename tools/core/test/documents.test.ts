import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { InputError } from "../src/input-error.js";
import { parseDocuments } from "../src/sources/io/documents.js";
import { listFiles, readBytes, readStream } from "../src/sources/io/files.js";
import { MAX_BYTES } from "../src/sources/io/limits.js";

const parse = (content, file = "in.yaml") => parseDocuments(Buffer.from(content), file);
const values = (content, file) => parse(content, file).map(({ node }) => node.value);
const utf16 = (text) => Buffer.from(text, "utf16le");

describe.each([
  ["YAML", "a: é😀\nb: |\n  x\n  y\n"],
  ["JSON", '{\n  "a": "é😀",\n  "b": "x\\ny\\n"\n}\n'],
])("%s saved", (_, text) => {
  test.each([
    ["with a BOM", `\ufeff${text}`],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["as UTF-16LE", utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["as UTF-16BE", utf16(`\ufeff${text}`).swap16()],
    ["gzipped", gzipSync(utf16(`\ufeff${text}`))],
    ["between empty documents", `---\n# none\n---\n${text}---\n---\n`],
    ["after another file's BOM", `# first\n---\n\ufeff${text}`],
  ])("%s reads as the clean file does", (_, content) => {
    expect(values(content)).toEqual([{ a: "é😀", b: "x\ny\n" }]);
  });
});

test("JSON objects may follow each other, and keep their positions", () => {
  const documents = parse('{"a": "}"}{"b": 2}\n{\n  "c": [1,\n    {"d": 3}]\n}', "in.json");
  expect(documents.map(({ node }) => node.value)).toEqual([
    { a: "}" },
    { b: 2 },
    { c: [1, { d: 3 }] },
  ]);
  const { locate } = documents[2].node.origin;
  expect(locate(["c", 1, "d"])).toEqual({ line: 4, column: 6 });
  expect(locate(["c", 7])).toEqual({ line: 3, column: 3 });
  expect(documents[1].node.origin.locate([])).toEqual({ line: 1, column: 11 });
});

test("YAML that only starts as JSON is read as YAML", () => {
  expect(values('{"a": 1}\n---\n{"b": yes}')).toEqual([{ a: 1 }, { b: true }]);
});

test("a repeated JSON key is reported, and the last value counts", () => {
  const [{ node, duplicates }] = parse('{"a": [{"k": "x:y",\n "\\u006b": 2}]}');
  expect(node.value).toEqual({ a: [{ k: 2 }] });
  expect(duplicates).toEqual([{ path: ["a", 0, "k"], line: 2, column: 2 }]);
});

const aliasBomb = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`);

test.each(
  [
    ["x.yaml", "a: 1\nb: [1, 2\nc: 3\n", /^x\.yaml:3:\d+: invalid YAML/],
    ["x.yaml", "a:\n  name: {{ .Release.Name }}\n", /^x\.yaml:2: .*Helm template/],
    ["x.yaml", "{{- if .Values.crds }}\na: 1\n{{- end }}\n", /^x\.yaml:1: .*Helm template/],
    ["x.yaml", 'a:\n  {{- include "labels" . | nindent 2 }}\n  b: 1\n', /^x\.yaml:2: .*Helm/],
    ["x.yaml", "a: |\n  use {{ .Name }}\nb: 1\nc: 2\nd: 'open\n", /invalid YAML/],
    ["x.yaml", "<!DOCTYPE html>\n<html>\n<a href='x'>a: b: c</a>", /web page/],
    ["x.json", '{\n  "a": 1\n  "b": 2\n}', /^x\.json:3:3: invalid JSON: expected a comma/],
    ["x.yaml", "```yaml\na: 1\n```\n", /Markdown code fence/],
    ["x.yaml", "a: 1\nb: c: d\n", /^x\.yaml:2:.*put the text in quotes/],
    ["x.yaml", "a: @b\r\n", /put the text in quotes/],
    ["x.yaml", "a:\n- *\n", /put the text in quotes/],
    ["x.yaml", 'a:\n  b: "x\n  c: 1\n', /is a quote left open/],
    ["x.yaml", "a: 1\n b: 2\n", /check the indentation, or put the text in quotes$/],
    ["x.yaml", "a:\u00a01\nb: 2\n", /non-breaking spaces/],
    ["x.json", '{"a": tru}', /^x\.json:1:7: invalid JSON: expected a value/],
    ["x.json", '{"a": 1,\n}', /^x\.json:2:1: .*key in double quotes/],
    ["x.json", '{\n// note\n"a": 1}', /^x\.json:2:1: .*found a comment/],
    ["x.json", '// note\n{\n"a": 1}', /^x\.json:1:1: .*found a comment/],
    ["x.json", '{"a": 1, # note\n"b": 1}', /^x\.json:1:10: .*found a comment/],
    ["pipe", '{\n  /* a "note } */ "a": 1}', /^pipe:2:3: .*found a comment/],
    ["pipe", '{"a": 1,\n/* note */ "b": 1}', /^pipe:2:1: .*found a comment/],
    ["pipe", '{"a": 1}\n\n// note\n', /^pipe:3:1: .*found a comment/],
    ["x.json", '{"a": "C:\\dir"}', /^x\.json:1:7: .*escape/],
    ["pipe", '{"a":\n{"b": "cut', /^pipe:2:11: .*cut short/],
    ["x.json", "[".repeat(100_000), /^x\.json:1:501: .*more than 500 levels/],
    ["x.yaml", `a: ${"[".repeat(100_000)}`, /^x\.yaml:1:\d+: .*500/],
    ["x.yaml", ["a0: &a0 x", ...aliasBomb].join("\n"), /aliases expand to more than/],
    ["x.gz", gzipSync("a: 1").subarray(0, 15), /^x\.gz: the gzip data is cut short/],
    ["x.yaml", Buffer.from("a: 1\nb: caf\xe9\n", "latin1"), /^x\.yaml:2: .*save the file as UTF-8/],
    ["x.yaml", Buffer.from("PK\x03\x04\0\0\xff", "latin1"), /binary data/],
    ["x.yaml", utf16("\ufeffa: 1").subarray(0, 9), /^x\.yaml:1: a character here cannot be read/],
    ["x.yaml", utf16("a: 1"), /not YAML or JSON in UTF-8/],
  ].map(([file, content, message]) => ({ file, content, message })),
)("refuses with $message", ({ file, content, message }) => {
  expect(() => parse(content, file)).toThrow(message);
});

test("what is past the limit on size is refused, packed or not", async () => {
  const megabyte = Buffer.alloc(2 ** 20, " ");
  const bomb = Buffer.concat(Array(2000).fill(gzipSync(megabyte)));
  expect(() => parse(bomb)).toThrow("in.yaml: is larger than the limit of 128 MiB");
  const file = join(scratch({ "big.yaml": "" }), "big.yaml");
  truncateSync(file, MAX_BYTES + 1);
  expect(() => readBytes(file)).toThrow("larger than the limit");
  async function* endless() {
    for (;;) yield megabyte;
  }
  await expect(readStream(endless(), "pipe")).rejects.toThrow("pipe: is larger than the limit");
});

test("any JSON reads as JSON.parse reads it, and any damage to it is an InputError", () => {
  const object = fc.dictionary(fc.string({ unit: "binary" }), fc.jsonValue());
  const damage = fc.constantFrom("", '"', "\\", "{", "}", "]", ",", ":", "\n", "0");
  fc.assert(
    fc.property(object, fc.nat(), damage, (value, at, character) => {
      const text = JSON.stringify(value, null, 1);
      const [{ node, duplicates }] = parse(text, "in.json");
      expect(stringifyJson(node.value, 1)).toBe(text);
      expect(duplicates).toEqual([]);
      for (const key of Object.keys(value)) {
        const { line } = node.origin.locate([key]);
        expect(text.split("\n")[line - 1].startsWith(` ${JSON.stringify(key)}:`)).toBe(true);
      }
      const cut = at % text.length;
      try {
        parse(text.slice(0, cut) + character + text.slice(cut + 1), "in.json");
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.place.line).toBeGreaterThan(0);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a folder that may not be read is listed, and the walk goes on", () => {
  const folder = scratch({ "a/x.yaml": "", "b/y.yaml": "" });
  chmodSync(folder, 0o755);
  chmodSync(join(folder, "a"), 0);
  // Root may read anything, so the walk runs in a process that gives that up.
  const script = `const { listFiles } = require("./files.cjs");
    if (process.getuid() === 0) process.setuid(65534);
    console.log([...listFiles(".")].join());`;
  const entryPoints = [join(import.meta.dirname, "../src/sources/io/files.ts")];
  buildSync({ entryPoints, bundle: true, platform: "node", outfile: join(folder, "files.cjs") });
  const { stdout } = spawnSync(process.execPath, ["-e", script], { cwd: folder, encoding: "utf8" });
  chmodSync(join(folder, "a"), 0o755);
  expect(stdout).toBe("a,b/y.yaml\n");
});

test("a folder gives its documents in order, once each", () => {
  const names = ["b.YAML", "a/z.json", "a/y.yml", "c.json.gz", "notes.md", ".git/x.yaml"];
  const more = ["node_modules/p/package.json", "out/.kindsmith.json", "out/package.json"];
  const folder = scratch(Object.fromEntries([...names, ...more].map((name) => [name, ""])));
  mkdirSync(join(folder, "d.yaml"));
  symlinkSync(folder, join(folder, "a/loop"));
  symlinkSync("self", join(folder, "self"));
  symlinkSync(scratch({ "x.yaml": "" }), join(folder, "linked"));
  expect([...listFiles(folder)].map((file) => relative(folder, file))).toEqual([
    "a/y.yml",
    "a/z.json",
    "b.YAML",
    "c.json.gz",
    "linked/x.yaml",
  ]);
  expect([...listFiles(join(folder, "notes.md"))]).toEqual([join(folder, "notes.md")]);
  expect(() => [...listFiles(join(folder, "none"))]).toThrow("none: no such file or folder");
});
