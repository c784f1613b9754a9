import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Api, TypeId } from "./api.js";
import { compareText } from "./collections.js";
import { kindsByType, typeOf } from "./query.js";

/** In a list of numbers, where an object ends. */
const END = -1;

/**
 * Finds nested CRD types that are the same in every respect, such as a pod template embedded many
 * times, so that an emitter can write one of them and alias the rest.
 *
 * @returns for each repeated type, the one in its module that stands for it: the shortest name.
 */
export function identicalTypes(api: Api): Map<TypeId, TypeId> {
  const kinds = kindsByType(api);
  const numbers = new Map<string, number>();
  const signatures = new Map<TypeId, number>();

  const numberOf = (text: string) => {
    let number = numbers.get(text);
    if (number === undefined) {
      number = numbers.size;
      numbers.set(text, number);
    }
    return number;
  };

  /** A number that only identical types share. */
  const signature = (id: TypeId): number => {
    const known = signatures.get(id);
    if (known !== undefined) return known;
    // A type that leads back to itself sees a number of its own, and so equals no other.
    const unique = END - 1 - signatures.size;
    signatures.set(id, unique);
    const type = typeOf(api, id);
    if (!type.custom || kinds.has(id)) return unique;
    // The type's own description repeats that of the field that holds it, so it does not count.
    const { module, open, embedded, mapType, checks, deprecated } = type;
    const parts: number[] = [];
    spell({ module, open, embedded, mapType, checks, deprecated }, parts);
    for (const field of type.fields) spell(field, parts);
    const result = numberOf(parts.join());
    signatures.set(id, result);
    return result;
  };

  /** Adds numbers that stand for a field or a shape, in which a type counts by its signature. */
  const spell = (subject: object, parts: number[]): void => {
    for (const key in subject) {
      const value: unknown = subject[key as keyof object];
      if (value === undefined) continue;
      parts.push(numberOf(key));
      if (key === "id") parts.push(signature(value as TypeId));
      else if (key === "shape" || key === "items" || key === "values")
        spell(value as object, parts);
      else if (typeof value === "string" && key !== "default") parts.push(numberOf(value));
      else parts.push(numberOf(stringifyJson(value)));
    }
    parts.push(END);
  };

  const first = new Map<number, TypeId>();
  const aliases = new Map<TypeId, TypeId>();
  const ids = Object.keys(api.types).sort((a, b) => a.length - b.length || compareText(a, b));
  for (const id of ids) {
    const original = first.get(signature(id));
    if (original) aliases.set(id, original);
    else first.set(signature(id), id);
  }
  return aliases;
}
