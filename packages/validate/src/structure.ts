// What reading a built-in object and reading a custom one have in common.
import { type Json, type Schema, stringifyJson, type TypeInfo } from "@kindsmith/runtime/v1";
import { type Field, isObject } from "./field.js";
import { didYouMean } from "./suggest.js";

/** How deep values may nest. It also ends the walk of an object that contains itself. */
const MAX_DEPTH = 500;
const MAX_HINTS = 50;

const EXPECTED: Record<Schema["type"], string> = {
  string: "a string",
  integer: "an integer",
  number: "a number",
  boolean: "true or false",
  time: "a time as a string",
  "micro-time": "a time as a string",
  quantity: 'a quantity such as "500m" or "2Gi"',
  "int-or-string": "an integer or a string",
  any: "a JSON value",
  array: "a list",
  map: "an object",
  object: "an object",
};

/** Whether a value has the JSON type that a schema asks for. */
export function hasType(value: unknown, type: string): boolean {
  if (typeof value === "bigint") return hasType(0, type);
  switch (type) {
    case "integer":
      return Number.isInteger(value);
    case "number":
      return Number.isFinite(value);
    case "boolean":
      return typeof value === "boolean";
    case "int-or-string":
      return typeof value === "string" || Number.isInteger(value);
    case "quantity":
      return typeof value === "string" || Number.isFinite(value);
    case "array":
      return Array.isArray(value);
    case "map":
    case "object":
      return isObject(value) && !isExotic(value);
    case "any":
      return ["object", "string", "boolean"].includes(typeof value) || Number.isFinite(value);
    default:
      return typeof value === "string";
  }
}

/** A number of -2^63 does not fit: it is sent with the digits of the nearest short decimal. */
export function fitsInt64(value: unknown): boolean {
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value;
  return typeof value !== "number" || Math.abs(value) < 2 ** 63;
}

/** Reports a value of the wrong type, without quoting it: it may be a secret. */
export function checkType(field: Field, type: Schema["type"]): boolean {
  const { value } = field;
  if (field.depth > MAX_DEPTH) {
    field.fail(`is nested more than ${MAX_DEPTH} levels deep`, "wrong-type");
  } else if (hasType(value, type)) return true;
  else {
    const unquoted = type === "string" && ["number", "bigint", "boolean"].includes(typeof value);
    const hint = unquoted ? "; put it in quotes" : "";
    field.fail(`must be ${EXPECTED[type]}, not ${describe(value)}${hint}`, "wrong-type");
  }
  return false;
}

/** A Map, a Promise or a Date has no keys, and would pass for an empty object. */
const isExotic = (value: object) => tagOf(value) !== "[object Object]";
const tagOf = (value: object) => Object.prototype.toString.call(value);

function describe(value: unknown): string {
  if (value === null || value === undefined) return "null";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "number" && !Number.isInteger(value)) {
    return Number.isFinite(value) ? "a fraction" : String(value);
  }
  if (typeof value !== "object") return `a ${typeof value === "bigint" ? "number" : typeof value}`;
  return isExotic(value) ? `a ${value.constructor?.name}` : "an object";
}

/** Replaces a Date or a Quantity by the text that would be sent for it. */
export function toWire(field: Field, type: Schema["type"]): void {
  const { value } = field;
  if (type === "object" || type === "map" || !isObject(value)) return;
  if (typeof value.toJSON !== "function") return;
  let sent: unknown;
  try {
    sent = value.toJSON();
  } catch (error) {
    field.fail(`cannot be encoded: ${(error as Error).message}`, "wrong-type");
    field.value = undefined;
    return;
  }
  // A model puts each integer past 2^53 in a box, for the sake of JSON.stringify.
  if (value instanceof BigInt) field.value = value.valueOf();
  else if (tagOf(value) !== "[object Date]") field.value = sent;
  else if (typeof sent !== "string") field.fail("is an invalid Date", "wrong-type");
  else if (type !== "micro-time") field.value = sent;
  else field.value = sent.replace(/(?:\.(\d+))?(?=Z$|[-+]\d\d:\d\d$)/, withSixDigits);
}

const withSixDigits = (_: string, digits = "") => `.${digits.padEnd(6, "0").slice(0, 6)}`;

/** An object's members under their wire names. Undefined members count as absent. */
export function membersOf(field: Field, info: TypeInfo, aliases: boolean): Field[] {
  const object = field.value as Record<string, unknown>;
  const members: Field[] = [];
  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value === undefined) continue;
    const name = aliases && !info.fields.has(key) ? wireName(info, key) : key;
    if (name === key || object[name] === undefined) members.push(field.child(name, value));
  }
  return members;
}

const wireNames = new WeakMap<TypeInfo, Map<string | undefined, string>>();

/** The name of the field for which client-node has this one, or else the key itself. */
export function wireName(info: TypeInfo, key: string): string {
  let names = wireNames.get(info);
  if (!names) {
    names = new Map(Array.from(info.fields, ([name, { alias }]) => [alias, name]));
    wireNames.set(info, names);
  }
  return names.get(key) ?? key;
}

/** A suggestion takes a look at every candidate, so only an object's first problems get one. */
export const deservesHint = (field: Field) => field.report.problems.length < MAX_HINTS;

export function reportUnknown(member: Field, info: TypeInfo): void {
  const hint = deservesHint(member) ? didYouMean(String(member.key), info.fields.keys()) : "";
  member.fail(`unknown field${hint}`, "unknown-field");
}

export function reportNotAmong(field: Field, values: readonly Json[]): void {
  const shown = values.slice(0, 12).map((value) => stringifyJson(value));
  if (values.length > shown.length) shown.push(`and ${values.length - shown.length} more`);
  const hinted = field.text && values.length > 1 && deservesHint(field);
  const words = hinted ? values.filter((value) => typeof value === "string") : [];
  const hint = didYouMean(field.text, words);
  field.fail(`must be ${values.length > 1 ? "one of " : ""}${shown.join(", ")}${hint}`);
}

/** An object that takes any key, `__proto__` too, as an ordinary one. */
export function emptyRecord(): Record<string, unknown> {
  return Object.create(null);
}
