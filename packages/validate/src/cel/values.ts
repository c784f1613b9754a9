import { type Schema, typeInfo } from "@kindsmith/runtime/v1";
import { Optional } from "@marcbachmann/cel-js";
import { Duration, UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import { isObject } from "../field.js";
import { isGoDuration } from "../syntax.js";

/** Functions by their CEL name. A method takes its receiver as the first argument. */
export type Library = Record<string, (...args: never[]) => unknown>;

/** An evaluation that fails on the server too, which then refuses the object. */
export class RuleError extends Error {}

export function refuse(message: string): never {
  throw new RuleError(message);
}

/** A value of one of Kubernetes' own CEL types, such as a URL or a quantity. */
export class Opaque<T = unknown> {
  /** @param text the same for equal values */
  constructor(
    readonly type: string,
    readonly text: string,
    readonly value: T,
  ) {}
}

/** Lists of the types `set` and `map`, whose order does not count in comparisons. */
const unordered = new WeakSet<object>();
/** A value is converted once, though the rules of each of its parents see it too. */
const converted = new WeakMap<object, unknown>();

const KEYWORD =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = {
  __: "underscores",
  ".": "dot",
  "-": "dash",
  "/": "slash",
};

/** A JSON value as the CEL value that its schema makes of it. */
export function celValue(value: unknown, schema: Schema | undefined): unknown {
  if (typeof value === "number") {
    return schema?.type !== "number" && Number.isInteger(value) ? BigInt(value) : value;
  }
  if (typeof value === "string") return celString(value, schema);
  if (typeof value !== "object" || value === null) return value;
  if (!converted.has(value)) {
    converted.set(value, isObject(value) ? celObject(value, schema) : celList(value as [], schema));
  }
  return converted.get(value);
}

function celString(text: string, schema: Schema | undefined): unknown {
  const format = schema?.type === "time" ? "date-time" : schema?.type === "string" && schema.format;
  if (format === "date" || format === "date-time") {
    const date = new Date(text);
    return Number.isNaN(date.getTime()) ? text : date;
  }
  // Text that cannot be converted stays text, so only a rule that uses it goes unchecked.
  if (format === "duration" && isGoDuration(text)) return parseDuration(text);
  if (format === "byte" && /^([a-z\d+/]{4})*([a-z\d+/]{2}[a-z\d+/=]=)?$/i.test(text)) {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  }
  return text;
}

function celList(items: unknown[], schema: Schema | undefined): unknown[] {
  const list = items.map((item) => celValue(item, schema?.items));
  if (schema?.listType === "set" || schema?.listType === "map") unordered.add(list);
  return list;
}

function celObject(object: object, schema: Schema | undefined): Map<string, unknown> {
  const fields = schema?.model && typeInfo(schema.model).fields;
  const map = new Map<string, unknown>();
  for (const [key, member] of Object.entries(object)) {
    if (!fields) map.set(key, celValue(member, schema?.items));
    else if (member !== null) {
      const value = celValue(member, fields.get(key));
      map.set(
        key.replace(/__|[-./]/g, (found) => `__${ESCAPES[found]}__`),
        value,
      );
      if (KEYWORD.test(key)) map.set(`__${key}__`, value);
    }
  }
  return map;
}

const NANOS: Record<string, number> = { ns: 1, ms: 1e6, s: 1e9, m: 6e10, h: 36e11 };

export function parseDuration(text: string): Duration {
  if (!isGoDuration(text)) refuse("a string is not a duration");
  let nanos = 0n;
  for (const [, whole, fraction, unit = ""] of text.matchAll(/(\d*)(\.\d*)?([^-+.\d]+)/g)) {
    const size = NANOS[unit] ?? 1e3;
    nanos +=
      BigInt(whole ?? 0) * BigInt(size) + BigInt(Math.round(Number(`0${fraction ?? ""}`) * size));
  }
  if (text.startsWith("-")) nanos = -nanos;
  return new Duration(nanos / 1_000_000_000n, Number(nanos % 1_000_000_000n));
}

const isNumeric = (value: unknown) =>
  typeof value === "bigint" || typeof value === "number" || value instanceof UnsignedInt;

/** -1, 0 or 1 for two numbers, strings, booleans, times or durations. */
export function order(a: unknown, b: unknown): number {
  return (a as number) < (b as number) ? -1 : (a as number) > (b as number) ? 1 : 0;
}

/** CEL's equality, in which values of different types are unequal, except for numbers. */
export function equals(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isNumeric(a) && isNumeric(b)) return (a as number) <= (b as number) && order(a, b) === 0;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (a instanceof Map && b instanceof Map) {
    return a.size === b.size && [...a].every(([key, value]) => equals(value, b.get(key)));
  }
  if (a instanceof Uint8Array && b instanceof Uint8Array) return equals([...a], [...b]);
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) return false;
    if (unordered.has(a)) return a.every((item) => b.some((other) => equals(item, other)));
    return a.every((item, index) => equals(item, b[index]));
  }
  if (a instanceof Opaque && b instanceof Opaque) return a.type === b.type && a.text === b.text;
  if (a instanceof Optional && b instanceof Optional) {
    return a.hasValue() === b.hasValue() && (!a.hasValue() || equals(a.value(), b.value()));
  }
  const timed = a instanceof Date || a instanceof Duration;
  return timed && a.constructor === b.constructor && order(a, b) === 0;
}
