import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { typeErrors } from "../../../tests/support/run.js";
import { surfaceOf } from "../../../tests/support/surfaces.js";
import { compareSurfaces } from "../src/surface/compare.js";

function verdict(old, next, file = "a.d.ts") {
  const manifest = JSON.stringify({ name: "lib", exports: `./${file}` });
  const [was, is] = [old, next].map((text) =>
    surfaceOf({ "package.json": manifest, [file]: text }),
  );
  const changes = compareSurfaces(was, is);
  return changes.some(({ breaking }) => breaking) ? "major" : changes.length ? "minor" : "patch";
}

/** Places for a type `T`, each with a program that uses the package as far as its first release allows. */
// biome-ignore format: one case a line
const PLACES = {
  parameter: ["input", "export declare function f(a: T): void", "f(old)"],
  "option bag": ["input", "export interface O { x?: T }; export declare function f(o: O): void", "f({ x: old })"],
  "list of inputs": ["input", "export declare function f(a: readonly (T)[]): void", "f([old])"],
  constructor: ["input", "export declare class f { constructor(a: T) }", "new f(old)"],
  method: ["input", "export declare class f { m(a: T): void }", "new f().m(old)"],
  "callback's result": ["input", "export declare function f(c: () => T): void", "f(() => old)"],
  result: ["output", "export declare function f(): T", "old = f()"],
  promise: ["output", "export interface R { x: T }; export declare function f(): Promise<R>", "f().then((r) => { old = r.x })"],
  "callback's parameter": ["output", "export declare function f(c: (a: T) => void): void", "f((a: Old) => {})"],
  "read-only property": ["output", "export declare class f { readonly x: T }", "old = new f().x"],
  "type that goes in and out": ["both", "export interface S { x: T }; export declare function f(s: S): S", "old = f({ x: old }).x"],
  "writable property": ["both", "export declare class f { x: T }", "new f().x = old; old = new f().x"],
};

/** The second of each pair has every value of the first, and more. */
const WIDENINGS = [
  ["string", "string | number"],
  ["'a' | 'b'", "'a' | 'b' | 'c'"],
  ["'a' | 'b'", "string"],
  ["number", "unknown"],
  ["string[]", "readonly string[]"],
  ["Array<string>", "(string | null)[]"],
  ["{ a: 1 } | { b: 2 }", "{ c: 3 } | { b: 2 } | { a: 1 }"],
  ["{ a: 1 } | { b: 2 }", "{ a: 1 } | { b: 2 | 3 }"],
  ["{ a: string }", "{ a?: string }"],
  ["Record<string, 1>", "Record<string, 1 | 2>"],
];

const cases = Object.entries(PLACES).flatMap(([place, [flow, source, use]]) =>
  WIDENINGS.flatMap(([narrow, wide]) => [
    { place, source, use, from: narrow, to: wide, harmless: flow === "input" },
    { place, source, use, from: wide, to: narrow, harmless: flow === "output" },
  ]),
);
const filled = (source, type) => source.replace(/\bT\b/, type);

test("a wider input and a narrower output are minor, and all else is major", () => {
  const wrong = cases.filter(
    ({ source, from, to, harmless }) =>
      verdict(filled(source, from), filled(source, to)) !== (harmless ? "minor" : "major"),
  );
  expect(wrong).toEqual([]);
});

test("the compiler rejects an old program in just those cases that are major", async () => {
  const files = cases.flatMap(({ source, use, from, to }, n) => [
    [`lib${n}.d.mts`, filled(source, to)],
    [
      `use${n}.mts`,
      `import { f } from "./lib${n}.mjs"; type Old = ${from}; export function main(old: Old) { ${use} }`,
    ],
  ]);
  const names = files.map(([name]) => name);
  const errors = await typeErrors(scratch(Object.fromEntries(files)), names, ["--skipLibCheck"]);
  expect(cases.filter(({ harmless }, n) => errors.includes(`use${n}.mts(`) === harmless)).toEqual(
    [],
  );
});

const takes = "export declare function f(a: A): void";
const gives = "export declare function g(): A";
const OPEN = "/**\n * @extensible\n */\n";

// biome-ignore format: one case a line
test.each([
  [`export interface A { x: 1 }; ${gives}`, `export interface A { x: 1; y: 1 }; ${gives}`, "minor"],
  [`export interface A { x: 1 }; ${takes}`, `export interface A { x: 1; y: 1 }; ${takes}`, "major"],
  [`export interface A { x: 1 }; ${gives}`, `export interface A { x: 1; y: 1 }; ${gives}; ${takes}`, "minor"],
  [`export interface A { x: 1 }; ${gives}; ${takes}`, `export interface A { x: 1; y: 1 }; ${gives}; ${takes}`, "major"],
  [`export interface A { x?: 1 }; ${takes}`, `export interface A {}; ${takes}`, "major"],
  [`export interface A { x?: 1 }; ${takes}`, `export interface A { x?: 1 | undefined }; ${takes}`, "patch"],
  [`export interface A { x: 1 }; ${takes}`, `interface B { x: 1 }; export type A = B & { y?: 1 }; ${takes}`, "minor"],
  [`export interface A { m(): 1 }; ${gives}`, `export interface A { m(): 1; n(): 1 }; ${gives}`, "minor"],
  [`export interface A { m(): 1 }; ${takes}`, `export interface A { m(): 1; n(): 1 }; ${takes}`, "major"],
  [`export interface A { m(a: 1): 1 }; ${takes}`, `export interface A { m(a: 1, b: 2): 1 }; ${takes}`, "minor"],
  [`export declare class A { m(): 1 }; ${takes}`, `export declare class A { m(): 1; n(): 1 }; ${takes}`, "minor"],
  [`export type A = 1 | { a: 1 }; ${takes}`, `type B = { b: 1 } | { c: 1 }; export type A = 1 | B | { a: 1 }; ${takes}`, "minor"],
  [`export type A = 1 | 2; ${takes}; ${gives}`, `export type A = 1 | 2 | 3; ${takes}; ${gives}`, "major"],
  [`export type A = 1 | 2 | 3; ${gives}`, `export type A = 1 | 2; ${gives}`, "major"],
  [`export type A = string; ${takes}`, `export type A = string | 1; ${takes}`, "major"],
  [`${OPEN}export type A = 1 | 2; ${gives}`, `${OPEN}export type A = 1 | 2 | 3; ${gives}`, "minor"],
  [`${OPEN}export type A = 1 | 2; ${gives}`, `${OPEN}export type A = 1 | 3; ${gives}`, "major"],
  [`export type A = 1 | 2; ${gives}`, `${OPEN}export type A = 1 | 2 | 3; ${gives}`, "major"],
  [`export type A = 1 | A[]; ${takes}`, `export type A = 1 | 2 | A[]; ${takes}`, "minor"],
  [`export type A = { a: A; x: 1 } | { b: A }; ${takes}`, `export type A = { b: A } | { a: A; x: 2 }; ${takes}`, "major"],
  [`export interface A { x: 1 }; ${takes}`, `export interface A<T = 1> { x: T }; ${takes}`, "minor"],
  [`export interface A { x: 1 }; ${gives}`, "export interface A<T = 1> { x: T }; export declare function g<U = 1>(): A<U>", "minor"],
  ["export interface A { x: 1 }", "export interface A<T = 2> { x: T }", "major"],
  ["export interface A { x: 1 }", "export interface A<T> { x: 1 }", "major"],
  ["export type A<T> = [T, 1]", "export type A<T, U = 1> = [T, U]", "minor"],
  ["export type A<T = 1> = [T]", "export type A<T = 2> = [T]", "major"],
  ["export type A<T = 1> = [T]", "export type A<T> = [T]", "major"],
  ["export type A<T extends 1> = [T]", "export type A<T extends 1 | 2> = [T]", "minor"],
  ["export declare class A { constructor(a: 1); m<V>(v: V): 1 }", "export declare class A<T = 1> { constructor(a: T); m<V>(v: V): T }", "minor"],
  ["export declare function f(a: 1): void", "export declare function f(a: 1): 2", "minor"],
  ["export declare function f(a: 1): 1", "export declare function f(a: 2): 2; export declare function f(a: 1): 1", "minor"],
  ["export declare function f(a?: 1): 1", "export declare function f(a: 1): 1", "major"],
  ["export declare function f(a: any): 1", "export declare function f(a: 1): 1", "major"],
  ["export declare function f(): any", "export declare function f(): 1", "major"],
  ["export declare function f(a: 1): 1", "export declare function f(): 1", "major"],
  ["import type { Box } from 'x'; export declare function f(a: Box<1>): 1", "import type { Box } from 'x'; export declare function f(a: Box<1 | 2>): 1", "major"],
  ["export {}", "export {}; declare global { interface Facts { a: 1 } }", "patch"],
])("%s, then %s: %s", (old, next, expected) => {
  expect(verdict(old, next)).toBe(expected);
});

// biome-ignore format: one case a line
test.each([
  [{ type: "string" }, { type: ["string", "object"] }, "minor"],
  [{ type: "integer" }, { type: "number" }, "minor"],
  [{ type: "number" }, { type: "integer" }, "major"],
  [{}, { type: "string" }, "major"],
  [{ enum: ["a"] }, { anyOf: [{ enum: ["a"] }, { type: "string" }] }, "patch"],
  [{ properties: { a: {} }, required: ["a"] }, { properties: { a: {} } }, "minor"],
  [{ properties: { a: {} } }, { properties: { a: {} }, required: ["a"] }, "major"],
])("a JSON Schema is an input: %j, then %j: %s", (old, next, expected) => {
  const [was, is] = [old, next].map((x) => JSON.stringify({ type: "object", properties: { x } }));
  expect(verdict(was, is, "a.json")).toBe(expected);
});
