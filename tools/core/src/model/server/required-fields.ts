// Where the server and the spec disagree on what a manifest must hold. required-fields.json has:
//
// - `waived`: the spec requires the field, but its zero value or its default is valid.
// - `demanded`: the server always refuses an object without the field, though a spec calls it optional.
// - `mayBeEmpty`: the field must be given, but an empty list will do.

import { REQUIRED_FIELDS as table } from "@kindsmith/validate/internal";
import type { Api, Field, TypeDef, TypeId } from "../api.js";
import { leafOf, reachableFrom, requiredOnInput, typeOf } from "../query.js";
import { entryFor } from "./class-tables.js";

/** Whether the server accepts an object without this field, whatever the spec says. */
export function isWaived(type: TypeDef, field: Field): boolean {
  return entryFor<string[]>(table.waived, type)?.includes(field.name) ?? false;
}

/** Whether the server refuses an object without this field, whatever the spec says. */
export function isDemanded(type: TypeDef, field: Field): boolean {
  return entryFor<string[]>(table.demanded, type)?.includes(field.name) ?? false;
}

/**
 * Returns a function from a type to the fields that both the spec and the server require of a
 * manifest. It suits a schema that must also accept fragments, such as a patch with no `image`.
 */
export function requiredFields(api: Api): (type: TypeDef) => Field[] {
  const written = typesInManifests(api);
  return (type) =>
    type.custom || written.has(type.id)
      ? type.fields.filter((field) => requiredOnInput(field) && !isWaived(type, field))
      : [];
}

/**
 * Returns a function from a type to the fields without which the server refuses a manifest. These
 * include some that the spec calls optional, such as a container's `image`.
 */
export function requiredOnServer(api: Api): (type: TypeDef) => Field[] {
  const requiredIn = requiredFields(api);
  return (type) => {
    const required = requiredIn(type);
    return type.fields.filter((field) => required.includes(field) || isDemanded(type, field));
  };
}

/** The server discards a built-in kind's status on create, so nothing in it is needed. */
export function typesInManifests(api: Api): Set<TypeId> {
  const roots = api.kinds.flatMap((kind) =>
    (kind.listOf ? [] : typeOf(api, kind.type).fields).flatMap(({ name, shape }) => {
      const leaf = leafOf(shape);
      return name !== "status" && leaf.type === "ref" ? [leaf.id] : [];
    }),
  );
  return new Set([...reachableFrom(api, roots), ...api.kinds.map((kind) => kind.type)]);
}
