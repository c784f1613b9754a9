import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { parseYaml } from "@kindsmith/runtime/yaml";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { readManifests } from "../src/content/examples/manifests";
import { yamlSnippet } from "../src/content/examples/snippets";

const head = { apiVersion: "acme.io/v1", kind: "Widget" };
const HEAD = "apiVersion: acme.io/v1\nkind: Widget\n";

test.each([
  ["12:30", "12:30"],
  ["2025-01-01", "2025-01-01"],
  ["2025-01-01T00:00:00Z", "2025-01-01T00:00:00Z"],
  ["0o17", 15],
  ["0644", 420],
  ["no", false],
])("an example's %s is read as kubectl reads it", (text, spec) => {
  expect(readManifests(scratch({ "a.yaml": `${HEAD}spec: ${text}` }))).toEqual([{ ...head, spec }]);
});

test("a list stands for its items, and what is no manifest is left out", () => {
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: [head, head] });
  expect(readManifests(scratch({ "a.yml": `---\n---\nnote\n---\n${list}` }))).toEqual([head, head]);
});

test("a broken example's error names the file and the place", () => {
  const folder = scratch({ "a.yaml": `${HEAD}spec: *missing` });
  expect(() => readManifests(folder)).toThrow(InputError);
  expect(() => readManifests(folder)).toThrow(`${join(folder, "a.yaml")}:3:`);
});

test("a snippet keeps the order of the keys", () => {
  expect(yamlSnippet({ ...head, spec: { name: "a", image: "no" } })).toBe(
    `${HEAD}spec:\n  name: a\n  image: "no"\n`,
  );
});

test.each(["0o17", "0X1F", "12:30", "2025-01-01", "1_0", "<<", "a\nb\n", "a\n\n"])(
  "%j in a snippet stays text, as a key and as a value",
  (text) => {
    const manifest = { ...head, spec: { [text]: text } };
    expect(parseYaml(yamlSnippet(manifest))).toEqual([manifest]);
  },
);

test("any snippet reads back as its manifest", () => {
  const unit = fc.constantFrom(..."017oXbe_.:+-<#~ \t\n");
  const text = fc.oneof(fc.string({ unit, maxLength: 5 }), fc.string());
  const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text));
  fc.assert(
    fc.property(fc.dictionary(text, value, { maxKeys: 3, noNullPrototype: true }), (spec) => {
      expect(parseYaml(yamlSnippet({ ...head, spec }))).toEqual([{ ...head, spec }]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
