// Edits CRDs at random. Whenever the surface of a package allows less than a major release, its
// language's own checker must agree. Each checker sees all cases at once, each as its own API group.
import { join } from "node:path";
import { identicalTypes } from "@kindsmith/core/model/identical-types";
import { requiredOnInput, typesReaching } from "@kindsmith/core/model/query";
import { compareSurfaces } from "@kindsmith/release/surface/compare";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { apiOf } from "../support/apis.js";
import { object, widget } from "../support/crds.js";
import { go } from "../support/go.js";
import { scratch, writeFiles } from "../support/paths.js";
import { pythonValue } from "../support/python.js";
import { editOf, schemaOf } from "../support/random-schemas.js";
import { run, typeErrors } from "../support/run.js";
import { packageOf, surfaceOfTarget } from "../support/surfaces.js";

const APIDIFF = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5";
const SIDES = ["old", "next"];
const sampling = { seed: Number(process.env.SEED ?? 1), numRuns: 70, unbiased: true };

const cases = fc.sample(fc.gen(), sampling).map((draw, n) => {
  const pick = (items) => items[draw(fc.nat) % items.length];
  const part = schemaOf(pick);
  // Every other case has two equal types, which the edit may part.
  const before = n % 2 ? part : object({ front: part, back: structuredClone(part) });
  const after = editOf(before, pick);
  const [old, next] = [before, after].map((spec) => widget(spec, { group: `c${n}.io` }));
  const story = `${JSON.stringify(before)}\nbecame\n${JSON.stringify(after)}`;
  return { n, old, next, api: apiOf(old), story };
});

/** A folder with the package of all cases before their edits in `old`, and after them in `next`. */
async function packagesOf(target) {
  const cwd = scratch();
  for (const side of SIDES) {
    const api = apiOf(...cases.map((each) => each[side]));
    writeFiles(join(cwd, side), await packageOf(target, api));
  }
  return cwd;
}

/** @param complaints lines that each name their case's group */
async function judge(target, complaints) {
  const counts = { compatible: 0, refused: 0 };
  for (const { n, api, next, story } of cases) {
    const own = complaints.split("\n").filter((line) => new RegExp(`\\bc${n}[._]io\\b`).test(line));
    const surfaces = [
      await surfaceOfTarget(target, api),
      await surfaceOfTarget(target, apiOf(next)),
    ];
    if (own.length > 0) counts.refused++;
    if (compareSurfaces(...surfaces).some(({ breaking }) => breaking)) continue;
    counts.compatible++;
    expect.soft(own, story).toEqual([]);
  }
  expect(Math.min(counts.compatible, counts.refused)).toBeGreaterThan(cases.length / 10);
}

const ownTypes = (api) => Object.values(api.types).filter(({ name }) => /^WidgetSpec/.test(name));
const twinsOf = (api) =>
  [...identicalTypes(api)].flatMap((ids) =>
    [ids, ids.toReversed()].map((pair) => pair.map((id) => api.types[id])),
  );

/** A value of a shape, with every key or with only those that are required. */
function sampleOf(api, shape, isFull) {
  if (shape.nullable && !isFull) return null;
  if (shape.enum) return shape.enum.at(isFull ? 0 : -1);
  if (shape.type === "array") return [sampleOf(api, shape.items, isFull)];
  if (shape.type === "map") return { key: sampleOf(api, shape.values, isFull) };
  if (shape.type !== "ref") return { integer: 1, number: 1.5, boolean: true }[shape.type] ?? "text";
  const fields = api.types[shape.id].fields.filter((field) => isFull || requiredOnInput(field));
  return Object.fromEntries(
    fields.map((field) => [field.name, sampleOf(api, field.shape, isFull)]),
  );
}

const samplesOf = (api) =>
  ownTypes(api).flatMap((type) =>
    [true, false].map((isFull) => [type, sampleOf(api, { type: "ref", id: type.id }, isFull)]),
  );

test("apidiff finds nothing incompatible in a minor release of a Go module", async () => {
  const cwd = await packagesOf("go");
  const apidiff = (side, ...args) => go(join(cwd, side), "run", APIDIFF, "-m", ...args);
  await apidiff("old", "-w", "../old.api", "example.com/acme");
  await judge("go", await apidiff("next", "-incompatible", "../old.api", "example.com/acme"));
});

test("mypy passes old programs after a minor release of a Python package", async () => {
  const SCALARS = { integer: "int", number: "float", boolean: "bool" };
  const programOf = ({ n, api }) => {
    // It takes an enum for any string.
    const read = (shape) => {
      const inner = shape.items ?? shape.values;
      const plain = inner
        ? `${shape.items ? "Sequence[" : "Mapping[str, "}${read(inner)}]`
        : (api.types[shape.id]?.name ?? SCALARS[shape.type] ?? "str");
      return shape.nullable ? `${plain} | None` : plain;
    };
    const functions = [
      ...samplesOf(api).map(([type, value]) => `() -> ${type.name}: return ${pythonValue(value)}`),
      ...ownTypes(api).flatMap(({ name, fields }) =>
        fields.map((f) => `(x: ${name}) -> ${read(f.shape)}: return x["${f.name}"]`),
      ),
      ...twinsOf(api).map(([from, to]) => `(x: ${from.name}) -> ${to.name}: return x`),
    ];
    const imports = `from collections.abc import Mapping, Sequence\nfrom acme.c${n}_io.v1 import *\n`;
    return imports + functions.map((text, i) => `def f${i}${text}\n`).join("");
  };
  const cwd = await packagesOf("python");
  const programs = Object.fromEntries(cases.map((each) => [`c${each.n}_io.py`, programOf(each)]));
  const mypy = (side) => {
    writeFiles(join(cwd, side, "dist"), programs);
    const args = [
      "-m",
      "mypy",
      "--strict",
      "--no-error-summary",
      "--follow-imports=silent",
      ...Object.keys(programs),
    ];
    return run(pythonWith("test"), args, { cwd: join(cwd, side, "dist") });
  };
  expect(await mypy("old")).toMatchObject({ status: 0, stdout: "" });
  await judge("python", (await mypy("next")).stdout);
});

test("tsc passes old programs after a minor release of a models package", async () => {
  const programOf = ({ n, api }, side) => {
    const withEnums = typesReaching(api, ({ fields }) => /"enum"/.test(JSON.stringify(fields)));
    const statements = [
      ...samplesOf(api).map(
        ([type, value]) => `new Now.${type.className}(${JSON.stringify(value)})`,
      ),
      ...ownTypes(api).map(({ className }) => `(x: Now.${className}): Open<Old.${className}> => x`),
      // To pass one type's enum for another's is to take it as closed.
      ...twinsOf(api)
        .filter(([from]) => !withEnums.has(from.id))
        .map(([from, to]) => `(x: Now.${from.className}): Now.${to.className} => x`),
    ];
    return `import type * as Old from "./old/dist/c${n}.io/v1.js";
      import * as Now from "./${side}/dist/c${n}.io/v1.js";
      type Open<T> = T extends string ? string : T extends Date ? T : { [K in keyof T]: Open<T[K]> };
      export const uses = [\n${statements.join(",\n")}];`;
  };
  const cwd = await packagesOf("models");
  const programs = Object.fromEntries(
    SIDES.flatMap((side) => cases.map((c) => [`${side}-c${c.n}.io.cts`, programOf(c, side)])),
  );
  writeFiles(cwd, programs);
  const errors = await typeErrors(cwd, Object.keys(programs), ["--skipLibCheck"]);
  expect(errors.match(/^old.*/gm)).toBeNull();
  await judge("models", errors.match(/^next.*/gm).join("\n"));
});
