import type { Schema } from "@kindsmith/runtime/v1";
import type { Field } from "../field.js";
import { millisOf } from "../quantity.js";
import {
  checkType,
  fitsInt64,
  reportNotAmong,
  reportUnknown,
  toWire,
  wireName,
} from "../structure.js";
import { isBase64, isTime } from "../syntax.js";
import { demand } from "./checks.js";
import { checkMetadata } from "./metadata.js";
import { apply } from "./rule.js";
import { type Traits, traitsOf } from "./traits.js";

/**
 * Decodes a value as the server decodes JSON into its Go types, and leaves the result in
 * `field.value`: no nulls, no unknown fields and nothing of the wrong type. The value that was given
 * is not changed. The parts that need no decoding are shared with it, and the others are copies.
 *
 * @param aliases whether client-node's names for fields count
 * @param judged whether the server also validates this part, or only decodes it
 */
export function readBuiltIn(field: Field, schema: Schema, aliases: boolean, judged: boolean): void {
  const { type, model, items } = schema;
  toWire(field, type);
  field.value ??= zeroOf(type);
  if (field.value === undefined || !checkType(field, type)) field.value = undefined;
  else if (model) readObject(field, traitsOf(model), aliases, judged);
  else if (items) readCollection(field, items, aliases, judged);
  else readScalar(field, schema, judged);
}

/** Most values are texts, flags and small integers that need no closer look. */
function isPlain(value: unknown, schema: Schema): boolean {
  const { type } = schema;
  if (typeof value === "string") {
    return type === "string" && !schema.format && (schema.enum?.includes(value) ?? true);
  }
  if (typeof value === "boolean") return type === "boolean";
  return typeof value === "number" && type === "integer" && value === (value | 0);
}

type Members = Record<string | number, unknown>;

function readObject(field: Field, traits: Traits, aliases: boolean, judged: boolean): void {
  const { info } = traits;
  const written = field.value as Members;
  // An instance has accessors and a toJSON, which a decoded object must not have.
  let object = written.toJSON ? { ...written } : written;
  for (const key of Object.keys(written)) {
    const value = written[key];
    const name = aliases && !info.fields.has(key) ? wireName(info, key) : key;
    const schema = info.fields.get(name);
    if (schema && name === key && isPlain(value, schema)) continue;
    let decoded: unknown;
    if (value !== undefined && (name === key || written[name] === undefined)) {
      const since = traits.since?.[name];
      let member = field.child(name, value);
      if (typeof since === "number") member = member.since(since);
      if (!schema) {
        if (!info.open) reportUnknown(member, info);
      } else if (value !== null) {
        readBuiltIn(member, schema, aliases, judged && !traits.unjudged.includes(name));
        decoded = member.value;
        if (decoded === value && name === key) continue;
      }
    }
    if (object === written) object = { ...written };
    if (decoded === undefined || name !== key) delete object[key];
    if (decoded !== undefined) object[name] = decoded;
  }
  field.value = object;
  if (judged) judge(field, traits);
}

function judge(field: Field, { info, required, rules }: Traits): void {
  // A claim template is a whole kind, but only an object that is created needs a name.
  const isTemplate = field.parent && field.parent.key !== "items";
  if (!isTemplate && info.kind?.plural) checkMetadata(field.get("metadata"), info);
  for (const name of required) demand(field, name);
  for (const rule of rules) {
    if (typeof rule === "function") rule(field, info);
    else apply(field, rule);
  }
}

function readCollection(field: Field, items: Schema, aliases: boolean, judged: boolean): void {
  const written = field.value as Members;
  const list = Array.isArray(written) ? written : undefined;
  for (const key of list?.keys() ?? Object.keys(written)) {
    const value = written[key];
    if (isPlain(value, items)) continue;
    const member = field.child(key, value);
    // A map's undefined value counts as absent, and a list's as null.
    const isAbsent = value === undefined && !list;
    if (!isAbsent) readBuiltIn(member, items, aliases, judged);
    if (member.value === value && !isAbsent) continue;
    if (field.value === written) field.value = list ? [...list] : { ...written };
    const copy = field.value as Members;
    if (isAbsent) delete copy[key];
    else copy[key] = member.value;
  }
}

/** What a null list item or map value becomes. */
function zeroOf(type: Schema["type"]): unknown {
  if (type === "string") return "";
  if (type === "array") return [];
  if (type === "object" || type === "map") return {};
  return type === "integer" || type === "quantity" ? 0 : undefined;
}

function readScalar(field: Field, schema: Schema, judged: boolean): void {
  const unmet = unmetDemand(field, schema);
  if (unmet) field.value = field.fail(`must ${unmet}`, "wrong-type");
  else if (judged && schema.enum?.includes(field.text) === false) {
    // Outside a list, an empty string is the same as no value, for which most fields have a default.
    if (field.text || typeof field.key === "number") reportNotAmong(field, schema.enum);
  }
}

/** What a scalar of the right JSON type lacks to be decoded, in words that follow "must". */
function unmetDemand({ value, text, number }: Field, { type, format }: Schema): string | false {
  if (type === "integer" || type === "int-or-string") {
    const small = type !== "integer" || format === "int32";
    const fits = small ? !(number < -(2 ** 31) || number >= 2 ** 31) : fitsInt64(value);
    return !fits && `fit in a ${small ? 32 : 64}-bit integer`;
  }
  if (type === "quantity") {
    return millisOf(value) === undefined && 'be a quantity such as "500m", "128Mi" or "2G"';
  }
  if (type === "time") return !isTime(text) && 'be a time such as "2025-01-31T08:00:00Z"';
  if (type === "micro-time") {
    return (
      !(isTime(text) && /[.,]\d{6}[-+Z]/.test(text)) &&
      'be a time with six fractional digits, such as "2025-01-31T08:00:00.000000Z"'
    );
  }
  return format === "byte" && !isBase64(text) && "be standard, padded base64";
}
