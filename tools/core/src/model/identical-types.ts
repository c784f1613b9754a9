import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Api, Shape, TypeId } from "./api.js";
import { compareText } from "./collections.js";
import { kindsByType, typeOf } from "./query.js";

/**
 * Finds nested CRD types that are the same in every respect, such as a pod template embedded many
 * times, so that an emitter can write one of them and alias the rest.
 *
 * @returns for each repeated type, the one in its module that stands for it: the shortest name.
 */
export function identicalTypes(api: Api): Map<TypeId, TypeId> {
  const kinds = kindsByType(api);
  const numbers = new Map<string, number>();
  const signatures = new Map<TypeId, string>();

  const numberOf = (text: string) => {
    if (!numbers.has(text)) numbers.set(text, numbers.size);
    return numbers.get(text);
  };

  const signature = (id: TypeId): string => {
    const known = signatures.get(id);
    if (known) return known;
    // A type that leads back to itself sees its own id, and so equals no other.
    signatures.set(id, id);
    const type = typeOf(api, id);
    if (!type.custom || kinds.has(id)) return id;
    // The type's own description repeats that of the field that holds it, so it does not count.
    const text = stringifyJson([
      [type.module, type.open, type.embedded, type.mapType, type.checks, type.deprecated],
      type.fields.map((field) => ({
        ...field,
        shape: anonymous(field.shape),
        description: numberOf(field.description ?? ""),
      })),
    ]);
    const result = `#${numberOf(text)}`;
    signatures.set(id, result);
    return result;
  };

  const anonymous = (shape: Shape): Shape => {
    if (shape.type === "ref") return { ...shape, id: signature(shape.id) };
    if (shape.type === "array") return { ...shape, items: anonymous(shape.items) };
    if (shape.type === "map") return { ...shape, values: anonymous(shape.values) };
    return shape;
  };

  const first = new Map<string, TypeId>();
  const aliases = new Map<TypeId, TypeId>();
  const ids = Object.keys(api.types).sort((a, b) => a.length - b.length || compareText(a, b));
  for (const id of ids) {
    const original = first.get(signature(id));
    if (original) aliases.set(id, original);
    else first.set(signature(id), id);
  }
  return aliases;
}
