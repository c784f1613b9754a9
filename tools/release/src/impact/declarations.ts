// Types follow the spec, so a program can stop compiling where the server behaves as before.
import type { Field } from "@kindsmith/core/model/api";
import { requiredByClientNode } from "@kindsmith/core/model/client-node";
import { leafOf, requiredOnInput } from "@kindsmith/core/model/query";
import { code, literal, series } from "../diff/wording.js";
import type { Effect } from "./report.js";
import type { Pair } from "./upgrade.js";
import { UNKNOWN } from "./written.js";

type Complaint = Pick<Effect, "verdict" | "change" | "message">;

export function fieldsOf({ old, next }: Pair, name: string): [Field, Field] | [] {
  const [before, after] = [old, next].map(({ fields }) => fields.find((f) => f.name === name));
  return before && after ? [before, after] : [];
}

/** What the compiler newly objects to in a field that a program leaves out. */
export function complaintOfAbsence(pair: Pair, name: string): Complaint | undefined {
  const [old, next] = fieldsOf(pair, name);
  if (!old || !next || requiredOnInput(old) || !requiredOnInput(next)) return undefined;
  const message = "The types now require it, so this no longer compiles; give it a value.";
  return { verdict: "breaks", change: "field-required", message };
}

/**
 * What the compiler newly objects to in a field's value.
 *
 * @param isInPlace whether the value is written where its type is expected, and not widened
 */
export function complaintOfValue(
  pair: Pair,
  name: string,
  value: unknown,
  isInPlace: boolean,
): Complaint | undefined {
  const [old, next] = fieldsOf(pair, name);
  const allowed = next && leafOf(next.shape).enum;
  if (!old || !allowed || leafOf(old.shape).enum || value === null) return undefined;
  const limit = `The types now take only ${series(allowed.map(literal))}`;
  const items: unknown[] = [value].flat();
  if (items.some((item) => typeof item === "string" && !allowed.includes(item)))
    return { verdict: "breaks", change: "enum-added", message: `${limit}.` };
  if (isInPlace && !items.includes(UNKNOWN)) return undefined;
  const message = `${limit}, so a value of the type ${code("string")} no longer compiles; add ${code("as const")} or narrow it.`;
  return { verdict: "may-break", change: "enum-added", message };
}

/** Whether a model's field could be read without a check, and no longer can. */
export function becameOptional(pair: Pair, name: string): boolean {
  const [old, next] = fieldsOf(pair, name);
  if (!old || !next) return false;
  return requiredOnInput(old) && !requiredOnInput(next) && !requiredByClientNode(pair.next, next);
}

/** Whether a field could have a value, and no longer can. */
export function lostValue(pair: Pair, name: string, value: string): boolean {
  const [old, next] = fieldsOf(pair, name).map(({ shape }) => leafOf(shape).enum);
  return next?.includes(value) === false && old?.includes(value) !== false;
}

/** The fields of which one of the two functions above may be true. */
export function fieldsWithNewTypes(pair: Pair): string[] {
  const hasOtherEnum = ({ name, shape }: Field) => {
    const allowed = leafOf(shape).enum;
    const [old] = allowed ? fieldsOf(pair, name) : [];
    return old !== undefined && String(leafOf(old.shape).enum) !== String(allowed);
  };
  return pair.next.fields
    .filter((field) => becameOptional(pair, field.name) || hasOtherEnum(field))
    .map(({ name }) => name);
}
