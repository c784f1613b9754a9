import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Node } from "@kindsmith/core/sources/io/node";
import { compareSurfaces } from "@kindsmith/release/surface/compare";
import { readStoredSurface } from "@kindsmith/release/surface/stored-surface";
import { target as python } from "@kindsmith/targets/python/index";
import { expect, test } from "vitest";
import { caseNames, cases, root } from "../../../tests/support/paths.js";
import { planOf, surfaceOf } from "../../../tests/support/surfaces.js";
import { loadApi } from "../dist/index.js";

const declared = (surface) => surfaceOf({ "package.json": '{ "name": "a" }' }, surface);

test("a Python surface that 0e43d09 read from the files of the awkward CRDs still holds", async () => {
  const api = await loadApi(caseNames.map((name) => join(cases, name, "crd.yaml")));
  const file = join(root, "tests/fixtures/python-surface-0e43d09.json.gz");
  const stored = readStoredSurface(new Node(JSON.parse(gunzipSync(readFileSync(file))), { file }));
  expect(stored.length).toBeGreaterThan(100);
  const changes = compareSurfaces(stored, declared(python.surface(planOf(api))));
  expect(changes.filter(({ breaking }) => breaking)).toEqual([]);
});

const lamp = (more = {}) => ({
  v1: {
    Lamp: {
      kind: "struct",
      optional: { Watts: "int32", Next: { module: "v1", export: "Lamp" } },
      ...more,
    },
  },
});

// biome-ignore format: one case a line
test.each([
  [lamp(), []],
  [lamp({ provided: { DeepCopy: "func() *Lamp" } }), ["added Lamp.DeepCopy"]],
  [lamp({ required: { Room: "string" } }), ["added-required Lamp.Room"]],
  [lamp({ optional: { Watts: "int64" } }), ["removed Lamp.Next", "changed Lamp.Watts"]],
  [{ v1: {} }, ["removed Lamp"]],
])("a declared surface is compared by structure: %j", (next, expected) => {
  const changes = compareSurfaces(declared(lamp()), declared(next));
  expect(changes.map(({ change, path }) => `${change} ${path.join(".")}`)).toEqual(expected);
});

test.each(["enum", "union", "intersection", "ArrayType", "function", "module", "value"])(
  "a removed member is seen whatever its owner's kind is called: %s",
  (kind) => {
    const colour = (provided) => declared({ v1: { Colour: { kind, parts: ["u8"], provided } } });
    const changes = compareSurfaces(colour({ Red: "0", Green: "1" }), colour({ Red: "0" }));
    expect(changes).toEqual([
      { change: "removed", breaking: true, module: "v1", path: ["Colour", "Green"] },
    ]);
  },
);

test.each([
  [[], "expected an object, found a list"],
  [{ v1: { A: 5 } }, "at v1.A: expected a string, { kind } or { module, export }, found 5"],
  [{ v1: { A: {} } }, "at v1.A.kind: expected a string"],
  [{ v1: { A: { module: "v1", export: "B" } } }, "v1 has no export B"],
])("a wrong surface names the place: %j", (surface, message) => {
  expect(() => declared(surface)).toThrow(message);
});
