import { TARGETS } from "@kindsmith/targets/built-in";
import { describe, expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { surfaceOf, surfaceOfTarget } from "../../../tests/support/surfaces.js";
import { compareSurfaces } from "../src/surface/compare.js";

const verdict = (old, next) => verdictOn(surfaceOf(old), surfaceOf(next));

function verdictOn(old, next) {
  const changes = compareSurfaces(old, next);
  if (changes.length === 0) return "same";
  return changes.some(({ breaking }) => breaking) ? "breaks" : "adds";
}

const EXPORTS = { "./*": { types: "./dist/*.d.ts", default: "./dist/*.js" } };
const NULLS = "import type { NullIfOptional } from '@kindsmith/runtime/v1';";
const library = (source, files = {}, exports = EXPORTS) => ({
  "package.json": JSON.stringify({ name: "lib", exports }),
  "dist/a.d.ts": source,
  "dist/a.js": "",
  "dist/_b.d.ts": "export interface B { x: string }\nexport interface C { x: number }",
  ...files,
});

test("a changed part of an intersection is compared with its own successor", () => {
  const declared = (size) =>
    library(
      `export type A<T> = ("a" extends T ? { a: 1 } : unknown) & ("b" extends T ? { b: ${size} } : unknown)`,
    );
  const changes = compareSurfaces(surfaceOf(declared(1)), surfaceOf(declared(2)));
  expect(changes.map(({ change, path }) => [change, path.join(".")])).toEqual([["changed", "A.b"]]);
});

describe("declarations", () => {
  // biome-ignore format: one case a line
  test.each([
    ["export interface A { x: string; y?: 1 | 2 }", "/** New. */ export interface A { y?: 2 | (1); 'x': string }", "same"],
    ["import type { B } from './_b.js'; export type A = B[]", "import type * as b from './_b.js'; export type A = b.B[]", "same"],
    ["export type A = import('./_b.js').B", "export { B as A } from './_b.js'", "same"],
    ["export interface A { x: A }; export { A as Z }", "export interface Z { x: Z }; export type A = Z", "same"],
    ["export declare function f<T>(a: T): T", "export declare function f<U>(b: U): U", "same"],
    ["export interface A { x: 1; y: 2 }", "interface P { x: 1; y: 0 }; export interface A extends Omit<P, 'y'> { y: 2 }", "same"],
    ["export declare class A {}", "export declare class A { private x }", "same"],
    ["export interface A { x?: 1 | null; y: 2; z?: any }", `${NULLS} interface P { x?: 1; y: 2; z?: any }; export interface A extends NullIfOptional<P> {}`, "same"],
    ["export interface A { x?: 1 }", `${NULLS} interface P { x?: 1 }; export interface A extends NullIfOptional<P> {}`, "breaks"],
    ["export type A = Record<string, never>", "export type A = { x?: 1 }", "adds"],
    ["export type A = Record<string, never>", "export type A = { x: 1 }", "breaks"],
    ["export type A = Record<string, 1>", "export type A = { x?: 1 }", "breaks"],
    ["export interface A { x: 1 }", "export interface A { x: 1; y?: 1 }", "adds"],
    ["export interface A {}", "export interface A {}; export declare const b: 1", "adds"],
    ["export declare function f(a: 1): void", "export declare function f(a: 1, b?: 2): void", "adds"],
    ["export declare function f(a: 1): void", "export declare function f(a: 1): void; export declare function f(): 1", "adds"],
    ["export declare class A {}", "export declare class A { m(): void; static s: 1; readonly r: 1 }", "adds"],
    ["export interface A { x: 1 }", "export interface A { x: 1; y: 1 }", "breaks"],
    ["export interface A { x: 1 }", "export interface A { x?: 1 }", "breaks"],
    ["export interface A { x?: 1 }", "export interface A { x: 1 }", "breaks"],
    ["export interface A { x?: 1 }", "export interface A {}", "breaks"],
    ["export type A = 'a' | 'b'", "export type A = 'a' | 'b' | 'c'", "breaks"],
    ["export type A = string[]", "export type A = readonly string[]", "breaks"],
    ["export type A = -1", "export type A = 1", "breaks"],
    ["export type A<T> = { [K in keyof T]: 1 }", "export type A<T> = { [K in keyof T]?: 1 }", "breaks"],
    ["export type A<T> = T[]", "export type A<T extends string> = T[]", "breaks"],
    ["export { B as A } from './_b.js'", "export { C as A } from './_b.js'", "breaks"],
    ["interface P { x: 1 }; export type A = Promise<P>", "interface P { x: 2 }; export type A = Promise<P>", "breaks"],
    ["export * from 'x'", "export * from 'y'", "breaks"],
    ["export declare function f(a: 1): void", "export declare function f(a: 1, b: 2): void", "breaks"],
    ["export declare class A {}", "declare class A {}; export type { A }", "breaks"],
    ["export declare class A { constructor(a: 1) }", "export declare class A { constructor(a: 2) }", "breaks"],
    ["export declare class A extends Error {}", "export declare class A {}", "breaks"],
    ["export declare namespace n { const a: 1 }", "export declare namespace n { const b: 1 }", "breaks"],
    ["export declare enum E { A, B }", "export declare enum E { A }", "breaks"],
  ])("%s, then %s: %s", (old, next, expected) => {
    expect(verdict(library(old), library(next))).toBe(expected);
  });

  test("a module counts by its subpath and each of its files", () => {
    const old = library("export {}");
    const { "dist/a.js": _, ...typesOnly } = old;
    expect(verdict(old, library("export {}", { "dist/c.d.ts": "" }))).toBe("adds");
    expect(verdict(old, library("export {}", { "dist/_c.d.ts": "" }))).toBe("same");
    expect(verdict(old, typesOnly)).toBe("breaks");
    const hidden = surfaceOf(library("export {}", {}, { ...EXPORTS, "./a": null }));
    expect(compareSurfaces(surfaceOf(old), hidden)).toEqual([
      { change: "removed", breaking: true, module: "lib/a", path: [] },
    ]);
  });
});

test.each([
  [["a", "b", "c"], "adds"],
  [["b", "a"], "same"],
  [["a", "c", "d"], "breaks"],
  [undefined, "breaks"],
])("a Python enum of a and b that becomes %j %s", async (values, expected) => {
  const surface = (each) =>
    surfaceOfTarget("python", apiOf(widget(object({ modes: list({ ...text, enum: each }) }))));
  expect(verdictOn(await surface(["a", "b"]), await surface(values))).toBe(expected);
});

describe.each(Object.keys(TARGETS))("the %s target", (target) => {
  const pod = (extra = {}) => object({ image: text, env: list(object({ name: text, ...extra })) });
  const fields = {
    a: pod(),
    b: pod(),
    size: { ...whole, maximum: 5 },
    "x-y": text,
    on: object({}),
  };
  const crd = (changes = {}, rest = {}) => widget(object({ ...fields, ...changes }, rest));
  const withStatus = crd();
  withStatus.spec.versions[0].schema.openAPIV3Schema.properties.status = object({ ready: text });

  // A TypedDict is passed for an equal one, and no longer once either has gained a key.
  const parting = target === "python" ? "breaks" : "adds";
  const clashing = ["go", "json-schema", "pydantic"].includes(target) ? "adds" : "breaks";

  // biome-ignore format: one case a line
  test.each([
    ["a description", [crd({ a: { ...pod(), description: "Words." }, b: { ...pod(), properties: { ...pod().properties, image: { ...text, description: 'A """ b.' } } } })], "same"],
    ["a looser bound", [crd({ size: { ...whole, maximum: 9 } })], "same"],
    ["a field in the original of two equal types", [crd({ a: pod({ value: text }) })], parting],
    ["a field in the copy", [crd({ b: pod({ value: text }) })], parting],
    ["a field in both", [crd({ a: pod({ value: text }), b: pod({ value: text }) })], "adds"],
    ["a field of another type in each", [crd({ a: pod({ value: text }), b: pod({ value: whole }) })], clashing],
    ["a time, which constructors take in two forms", [crd({ b: pod({ at: { ...text, format: "date-time" } }) })], parting],
    ["an object", [crd({ c: object({ d: text }) })], "adds"],
    ["a time beside plain fields", [crd({ c: { ...text, format: "date-time" } })], "adds"],
    ["an object in one that had only plain fields", [crd({ b: pod({ from: object({ d: text }) }) })], parting],
    ["an object's first field", [crd({ on: object({ d: text }) })], "adds"],
    ["an object named patch", [crd({ patch: object({ d: text }) })], "adds"],
    ["a status", [withStatus], "adds"],
    ["unknown fields kept, and a field", [crd({ c: text }, { "x-kubernetes-preserve-unknown-fields": true })], "adds"],
    ["a kind", [crd(), widget(pod(), { kind: "Axle" })], "adds"],
    ["a version", [widget(object(fields), { versions: [{}, { name: "v2" }] })], "adds"],
    ["a removed field", [crd({ b: object({ image: text }) })], "breaks"],
    ["a removed field with a quoted name", [crd({ "x-y": undefined })], "breaks"],
    ["another type", [crd({ b: pod({ name: whole }) })], "breaks"],
    ["a required field", [crd({}, { required: ["size"] })], "breaks"],
    ["another version", [widget(object(fields), { versions: [{ name: "v2" }] })], "breaks"],
  ])("%s", async (_, crds, expected) => {
    const old = await surfaceOfTarget(target, apiOf(crd()));
    expect(verdictOn(old, await surfaceOfTarget(target, apiOf(...crds)))).toBe(expected);
  });
});
