import { stringifyJson } from "../json.js";
import type { Unguarded } from "../object-types/apply.js";
import type { ModelClass, Schema } from "../schema.js";
import { typeInfo } from "../type-info.js";
import { CodecError, within } from "./error.js";
import { ANY, resolvedType } from "./resolved-type.js";
import { convert as copyInto, ENCODE, walk } from "./walk.js";

/**
 * Anything that has the structure of `T`. A CRD's copy of a built-in type differs in the rest: its
 * enums are strings, its quantities may be numbers, and it may require other fields.
 */
export type Like<T> = 0 extends 1 & T
  ? unknown
  : T extends string | Date
    ? string | number | Date
    : T extends readonly (infer Item)[]
      ? readonly (Like<Item> | null)[]
      : T extends object
        ? { [Field in keyof T]?: Like<Unguarded<T[Field]>> | null | undefined }
        : T;

/**
 * Copies a value into another class of the same structure, such as a CRD's tolerations into
 * `V1Toleration` or back. It takes one object or a list, and passes `undefined` through.
 *
 * @throws {@link CodecError} if the value is not what the class's type promises: for a wrong shape,
 * a value outside an enum, or a missing required field
 */
export function convert<T>(model: ModelClass<T>, value: readonly Like<NoInference<T>>[]): T[];
export function convert<T>(model: ModelClass<T>, value: Like<NoInference<T>>): T;
export function convert<T>(
  model: ModelClass<T>,
  value: readonly Like<NoInference<T>>[] | null | undefined,
): T[] | undefined;
export function convert<T>(
  model: ModelClass<T>,
  value: Like<NoInference<T>> | null | undefined,
): T | undefined;
export function convert(model: ModelClass<unknown>, value: unknown): unknown {
  if (value === null || value === undefined) return undefined;
  const target = model as ModelClass;
  const convertOne = (item: unknown) => {
    const json = walk(item, ANY, ENCODE, 0);
    const blank = Object.create(target.prototype);
    const instance = copyInto(json, resolvedType(target), blank, { construct: true });
    check(instance, { type: "object", model: target });
    return instance;
  };
  if (!Array.isArray(value)) return convertOne(value);
  return value.map((item, index) => at(index, () => convertOne(item)));
}

/** `NoInfer`, for compilers before 5.4. */
type NoInference<T> = [T][T extends unknown ? 0 : never];

/** Checks what the types promise and the codec does not look at. */
function check(value: unknown, schema: Schema): void {
  if (value === null || value === undefined) return;
  if (typeof value !== "object") {
    // To the server, an empty string in a built-in enum is the field left out.
    if (!schema.enum || value === "" || schema.enum.includes(value as string)) return;
    throw new CodecError(`expected one of ${schema.enum.map((v) => stringifyJson(v)).join(", ")}`);
  }
  const { items, model } = schema;
  if (items) {
    const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
    for (const [key, item] of entries) at(key, () => check(item, items));
  }
  for (const [name, field] of model ? typeInfo(model).fields : []) {
    const member = Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
    const missing = member === undefined || (member === null && !field.nullable);
    if (missing && field.required && field.default === undefined) {
      throw within(new CodecError("this field is required"), name);
    }
    at(name, () => check(member, field));
  }
}

function at<T>(step: string | number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw within(error, step);
  }
}
