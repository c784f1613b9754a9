import { ALIAS_MARK } from "../client-node/accessors.js";
import { setOwn } from "../own.js";
import type { ModelClass } from "../schema.js";
import { CodecError, tagOf, within, wrongShape } from "./error.js";
import {
  ANY,
  type ResolvedType,
  resolvedType,
  type Step,
  typeOfInstance,
} from "./resolved-type.js";
import { isDate, timeText, toTime } from "./time.js";

/** What one walk makes of a value. */
export interface Mode {
  /** Wire JSON out; otherwise instances and dates. */
  encode?: boolean;
  /** For a constructor: instances stay as they are, and a Quantity becomes a string. */
  construct?: boolean;
  /** Let through integers that may have been rounded. */
  largeIntegers?: boolean;
  /** What to put in the place of an integer past 2^53. */
  wrapInteger?: (value: bigint) => unknown;
}

export const ENCODE: Mode = { encode: true };

type Members = Record<string, unknown>;

const MAX_DEPTH = 500;

/** Converts a whole object. Unlike a nested one, it must be there and be of the right kind. */
export function convert(value: unknown, type: ResolvedType, target: object, mode: Mode): object {
  if (typeof value !== "object" || value === null) throw wrongShape("an object", value);
  for (const key of ["apiVersion", "kind"] as const) {
    const expected = type.kind?.[key];
    const found = (value as Members)[key];
    if (expected && found && found !== expected) {
      throw within(new CodecError(`expected "${expected}", found ${JSON.stringify(found)}`), key);
    }
  }
  return copyFields(value, type, target as Members, mode, 0);
}

/** Copies a value, checking its shape. Null passes anywhere: in a patch it deletes. */
export function walk(value: unknown, step: Step, mode: Mode, depth: number): unknown {
  if (value === null || value === undefined) return value;
  switch (step.type) {
    case "string":
      if (typeof value === "string") return value;
      throw wrongShape("a string", value);
    case "object": {
      step.resolved ??= resolvedType(step.model as ModelClass);
      const type = step.resolved;
      if (mode.construct && Object.getPrototypeOf(value) === type.prototype) return value;
      return copyFields(value, type, blank(type, mode), mode, depth);
    }
    case "array":
      if (!Array.isArray(value)) throw wrongShape("an array", value);
      return copyItems(value, step.items as Step, mode, depth);
    case "map":
      return copyEntries(value, step.items as Step, mode, depth);
    case "opaque":
      return members(value, depth);
    case "boolean":
      if (typeof value === "boolean") return value;
      throw wrongShape("a boolean", value);
    case "int-or-string":
      return typeof value === "string" ? value : integer(value, mode, "an integer or a string");
    case "integer":
      return integer(value, mode, "an integer");
    case "number":
      // A number will do wherever it is written with the same digits, as every float is.
      if (
        Number.isFinite(value) ||
        (typeof value === "bigint" && `${Number(value)}` === `${value}`)
      )
        return Number(value);
      return numeric(value, mode, "a finite number");
    case "quantity": {
      if (typeof value === "string") return value;
      if (typeof (value as { nanos?: unknown }).nanos === "bigint") return String(value);
      const amount = numeric(value, mode, "a quantity");
      return mode.construct ? String(amount) : amount;
    }
    case "time":
    case "micro-time":
      return (mode.encode ? timeText : toTime)(value, step.type !== "time");
    default:
      return copyAny(value, mode, depth);
  }
}

export function blank(type: ResolvedType, mode: Mode): Members {
  return mode.encode ? new type.Wire() : new type.Instance();
}

/** Fills `target` with an object's fields, known and unknown, under their wire names. */
export function copyFields(
  value: unknown,
  type: ResolvedType,
  target: Members,
  mode: Mode,
  depth: number,
): Members {
  const source = members(value, depth);
  let last = type.start;
  let empty = true;
  for (const key in source) {
    empty = false;
    const member = source[key];
    if (member === undefined) continue;
    if (last.next === undefined || last.next.key !== key) last.next = type.steps.get(key);
    const step = last.next;
    if (step !== undefined && key !== "__proto__") {
      last = step;
      target[key] = fits(member, step) ? member : walkInto(key, member, step, mode, depth);
      continue;
    }
    const name = type.aliases?.get(key) ?? key;
    if (key + ALIAS_MARK in source || (name !== key && Object.hasOwn(source, name))) continue;
    setOwn(target, name, walkInto(key, member, type.steps.get(name) ?? ANY, mode, depth));
  }
  if (empty) refuseExotic(value);
  return target;
}

function copyEntries(value: unknown, step: Step, mode: Mode, depth: number): Members {
  const source = members(value, depth);
  const target: Members = {};
  let empty = true;
  for (const key in source) {
    empty = false;
    const member = source[key];
    if (member === undefined) {
      if (key.endsWith(ALIAS_MARK)) delete target[key.slice(0, -ALIAS_MARK.length)];
      continue;
    }
    const directive = key === "$patch" || key === "$retainKeys";
    const memberStep = directive ? ANY : step;
    const copy = fits(member, memberStep) ? member : walkInto(key, member, memberStep, mode, depth);
    setOwn(target, key, copy);
  }
  if (empty) refuseExotic(value);
  return target;
}

function copyItems(source: unknown[], step: Step, mode: Mode, depth: number): unknown[] {
  checkDepth(depth);
  const target = source.slice();
  for (let index = 0; index < target.length; index++) {
    const item = target[index];
    if (fits(item, step)) continue;
    const directive =
      step.type !== "object" && typeof item === "object" && item && "$patch" in item;
    target[index] = walkInto(index, item ?? null, directive ? ANY : step, mode, depth);
  }
  return target;
}

/** Most values are scalars that stay as they are. Telling so here saves a call of `walk` for each. */
function fits(value: unknown, step: Step): boolean {
  if (typeof value === "string") return step.takesStrings;
  if (typeof value === "boolean") return step.type === "boolean";
  return step.type === "integer" && Number.isSafeInteger(value);
}

/** Walks a member of an object or a list, and adds its key to the path of an error. */
function walkInto(
  key: string | number,
  member: unknown,
  step: Step,
  mode: Mode,
  depth: number,
): unknown {
  try {
    return walk(member, step, mode, depth + 1);
  } catch (error) {
    throw within(error, key);
  }
}

function copyAny(value: unknown, mode: Mode, depth: number): unknown {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value !== "object" || value === null) return numeric(value, mode, "a JSON value");
  if (Array.isArray(value)) return copyItems(value, ANY, mode, depth);
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    const type = typeOfInstance(value);
    if (type)
      return mode.construct ? value : copyFields(value, type, blank(type, mode), mode, depth);
    if (isDate(value)) return (mode.encode ? timeText : toTime)(value, false);
    const json = "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
    if (json !== value) return walk(json, ANY, mode, depth + 1);
  }
  return copyEntries(value, ANY, mode, depth);
}

function members(value: unknown, depth: number): Members {
  if (typeof value !== "object" || Array.isArray(value)) throw wrongShape("an object", value);
  checkDepth(depth);
  return value as Members;
}

/** A Map, a Date or a Promise has no keys, and would pass for an empty object. */
function refuseExotic(value: unknown): void {
  if (tagOf(value) !== "Object") {
    throw wrongShape("an object", value);
  }
}

function integer(value: unknown, mode: Mode, expected: string): unknown {
  if (typeof value === "number" && value % 1) throw wrongShape(expected, value);
  return numeric(value, mode, expected, Number.POSITIVE_INFINITY);
}

/**
 * A number, or a `bigint` where a number cannot hold the value.
 *
 * @param limit up to where the server holds an exact integer, which a number may have lost
 */
function numeric(value: unknown, mode: Mode, expected: string, limit = 2 ** 63): unknown {
  const isBig = typeof value === "bigint";
  if (!isBig && !Number.isFinite(value)) throw wrongShape(expected, value);
  const size = Math.abs(Number(value));
  if (size < 2 ** 53) return Number(value);
  if (isBig) return mode.wrapInteger?.(value) ?? value;
  if (size > limit || mode.largeIntegers) return value;
  throw new CodecError(
    "this integer is past 2^53 and may be rounded; use parseJson or exactInteger",
  );
}

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH)
    throw new CodecError(`the value is circular, or nested more than ${MAX_DEPTH} levels deep`);
}
