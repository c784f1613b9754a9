import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { ModuleFile } from "../src/kit/module-file.js";
import { docComment, valueLiteral } from "../src/kit/typescript.js";

const hostile = fc.string({
  unit: fc.constantFrom(
    "*",
    "/",
    "\\",
    "\n",
    "\r",
    "\u2028",
    "\u202e",
    "\0",
    "`",
    "$",
    "{",
    '"',
    " ",
    "@deprecated",
    "@link",
    "a",
  ),
});

test("any text stays inside its comment, and starts no tag", () => {
  fc.assert(
    fc.property(hostile, (description) => {
      const source = ts.createSourceFile(
        "a.ts",
        `${docComment({ description })}let a;`,
        ts.ScriptTarget.Latest,
        true,
      );
      expect(source.parseDiagnostics).toEqual([]);
      expect(source.statements.map((statement) => statement.getText())).toEqual(["let a;"]);
      expect(ts.getJSDocTags(source.statements[0])).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("any JSON value is written as an expression with that value", () => {
  const json = fc.dictionary(
    fc.oneof(hostile, fc.constant("__proto__")),
    fc.oneof(hostile, fc.jsonValue()),
  );
  fc.assert(
    fc.property(json, (value) => {
      expect(JSON.stringify(new Function(`return ${valueLiteral(value)}`)())).toBe(
        JSON.stringify(value),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a file imports what it uses, and renames what clashes", () => {
  const file = new ModuleFile("dist/a/v1", "d.ts", ["Thing", "Date"]);
  const names = [{ file: "dist/b/v1" }, { package: "other" }, { file: "dist/a/v1" }].map((from) =>
    file.symbol(from, "Thing"),
  );
  file.add(`type All = ${[...names, file.global("Date"), file.global("Map")].join(" | ")};`);
  expect(file.render().content.split("\n").slice(1)).toEqual([
    'import type { Thing as Thing$1 } from "../b/v1.js";',
    'import type { Thing as Thing$2 } from "other";',
    "type All = Thing$1 | Thing$2 | Thing | globalThis.Date | Map;",
    "",
  ]);
});
