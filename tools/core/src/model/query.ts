import type { Api, Field, Kind, Shape, TypeDef, TypeId } from "./api.js";
import { append, groupBy } from "./collections.js";

export const OBJECT_META: TypeId = "meta/v1/ObjectMeta";
export const LIST_META: TypeId = "meta/v1/ListMeta";

export function apiVersionOf({ group, version }: { group: string; version: string }): string {
  return group ? `${group}/${version}` : version;
}

export function moduleOf({ group, version }: { group: string; version: string }): string {
  return `${group || "core"}/${version}`;
}

/** The inverse of `apiVersionOf`, and of `moduleOf` but that the core group keeps its name. */
export function splitGroupVersion(text: string): { group: string; version: string } {
  const slash = text.indexOf("/");
  return { group: text.slice(0, Math.max(0, slash)), version: text.slice(slash + 1) };
}

export const groupOf = (text: string) => splitGroupVersion(text).group;

export function typeOf(api: Api, id: TypeId): TypeDef {
  const type = api.types[id];
  if (!type) throw new Error(`the API model has no type ${id}`);
  return type;
}

/** A required field with a default may be left out: the server fills it in. */
export function requiredOnInput(field: Field): boolean {
  return field.required === true && field.shape.default === undefined;
}

/** The server refuses null for a nullable value whose enum lacks it. */
export function acceptsNull(shape: Shape): boolean {
  return shape.nullable === true && (shape.enum?.includes(null) ?? true);
}

/** Whether a field has an enum that may grow. A kind's own `apiVersion` and `kind` cannot. */
export function isExtensible({ name, shape }: Field): boolean {
  const values = leafOf(shape).enum;
  return !!values && !(values.length === 1 && (name === "apiVersion" || name === "kind"));
}

/** The shape inside any arrays and maps. */
export function leafOf(shape: Shape): Shape {
  if (shape.type === "array") return leafOf(shape.items);
  if (shape.type === "map") return leafOf(shape.values);
  return shape;
}

/** The types that a type's fields name directly. */
export function referencesOf(type: TypeDef): TypeId[] {
  const ids: TypeId[] = [];
  for (const field of type.fields) {
    const leaf = leafOf(field.shape);
    if (leaf.type === "ref") ids.push(leaf.id);
  }
  return ids;
}

/** The given types and all that they lead to. */
export function reachableFrom(api: Api, roots: Iterable<TypeId>): Set<TypeId> {
  const found = new Set(roots);
  for (const id of found) for (const next of referencesOf(typeOf(api, id))) found.add(next);
  return found;
}

/** For each type, those whose fields name it. */
export function usersOfTypes(api: Api): Map<TypeId, TypeId[]> {
  return usersAmong(Object.values(api.types));
}

function usersAmong(types: TypeDef[]): Map<TypeId, TypeId[]> {
  const users = new Map<TypeId, TypeId[]>();
  for (const type of types) {
    for (const id of referencesOf(type)) append(users, id, type.id);
  }
  return users;
}

/** The types that pass `test` or lead to one that does. */
export function typesReaching(api: Api, test: (type: TypeDef) => boolean): Set<TypeId> {
  const found = new Set<TypeId>();
  const others: TypeDef[] = [];
  for (const type of Object.values(api.types)) {
    if (test(type)) found.add(type.id);
    else others.push(type);
  }
  const users = usersAmong(others);
  for (const id of found) for (const user of users.get(id) ?? []) found.add(user);
  return found;
}

export function kindsByType(api: Api): Map<TypeId, Kind> {
  return new Map(api.kinds.map((kind) => [kind.type, kind]));
}

export function typesByModule(types: Iterable<TypeDef>): Map<string, TypeDef[]> {
  return groupBy(types, (type) => type.module);
}
