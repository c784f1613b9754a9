// The parts that the config's schema is made of. A message that starts with "expected" is completed
// with what was found.
import { resolve } from "node:path";
import { isObject } from "@kindsmith/runtime/internal";
import * as v from "valibot";
import { compareText } from "../model/collections.js";
import { compact } from "../model/compact.js";
import type { Key } from "../sources/io/node.js";
import { didYouMean } from "../suggest.js";

/** What reads a `T` from JSON. */
export type Reader<T> = v.GenericSchema<unknown, T>;

/** What a part of the schema gives. Most take the config's folder, to make paths absolute. */
export type Read<Part extends (folder: string) => Reader<unknown>> = v.InferOutput<
  ReturnType<Part>
>;

/** The keys that lead to a wrong value, and the cause. */
export type Fault = [path: Key[], cause: string];

export const text = v.string("expected a string");
export const word = v.pipe(text, v.minLength(1, "expected a string that is not empty"));
export const flag = v.boolean("expected true or false");
export const anyObject: Reader<Record<string, unknown>> = v.pipe(
  v.custom<Record<string, unknown>>(isObject, "expected an object"),
  v.metadata({ type: "object" }),
);

export function pathIn(folder: string): Reader<string> {
  return v.pipe(
    word,
    v.transform((path) => resolve(folder, path)),
  );
}

export function matching(pattern: RegExp, what: string): Reader<string> {
  return v.pipe(v.string(`expected ${what}`), v.regex(pattern, `expected ${what}`));
}

export function oneOf<const T extends string>(...choices: T[]): Reader<T> {
  return v.picklist(choices, `expected ${choices.join(" or ")}`);
}

export function listOf<T>(item: Reader<T>): Reader<T[]> {
  return v.array(item, "expected a list");
}

export function oneOrMore<T>(item: Reader<T>): Reader<T[]> {
  const message = "expected a list with at least one item";
  return v.pipe(v.array(item, message), v.minLength(1, message));
}

/** An object with its keys in order. `v.record` would drop a key such as `prototype`. */
export function mapOf<T>(key: Reader<string>, value: Reader<T>): Reader<Record<string, T>> {
  return v.pipe(
    anyObject,
    v.transform(
      (object): unknown => new Map(Object.entries(object).sort(([a], [b]) => compareText(a, b))),
    ),
    v.map(key, value),
    v.transform((map) => Object.fromEntries(map)),
  );
}

/** An object with these settings and no others. Null counts as absent. */
export function settings<Entries extends v.ObjectEntries>(
  description: string,
  entries: Entries,
): Reader<v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const known = Object.keys(entries);
  const unknownSetting = (object: object): Fault | undefined => {
    const key = Object.keys(object).find((each) => !known.includes(each));
    if (key === undefined) return undefined;
    const advice = didYouMean(key, known) || `; the settings here are ${known.join(", ")}`;
    return [[key], `unknown setting${advice}`];
  };
  return v.pipe(
    checked(anyObject, unknownSetting),
    // With every key there, a setting that is missing says itself what it expects.
    v.transform((object): unknown =>
      Object.fromEntries(known.map((key) => [key, object[key] ?? undefined])),
    ),
    v.strictObject(entries),
    v.transform((object) => compact(object)),
    v.description(description),
  );
}

export function required<T>(description: string, reader: Reader<T>): Reader<T> {
  return v.pipe(reader, v.description(description));
}

export function optional<T>(description: string, reader: Reader<T>) {
  return v.optional(required(description, reader));
}

/** Adds a rule that spans several values, or that JSON Schema cannot state. */
export function checked<T>(reader: Reader<T>, faultOf: (value: T) => Fault | undefined): Reader<T> {
  return v.pipe(
    reader,
    v.rawCheck(({ dataset, addIssue }) => {
      const [keys, message] = (dataset.typed && faultOf(dataset.value)) || [];
      if (!keys) return;
      const [first, ...rest] = keys.map(
        (key) => ({ type: "unknown", origin: "value", input: null, key, value: null }) as const,
      );
      addIssue({ message, path: first && [first, ...rest] });
    }),
  );
}

/** A rule for a list, that no two items have the same value of a setting. */
export function distinct(key: string) {
  return (items: unknown[]): Fault | undefined => {
    const values = items.map((item) => (isObject(item) ? item[key] : undefined));
    const at = values.findIndex((value, index) => value && values.indexOf(value) < index);
    return at < 0 ? undefined : [[at, key], `${values[at]} is given twice`];
  };
}
