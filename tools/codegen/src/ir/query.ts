import type { Api, Field, Kind, Shape, TypeDef, TypeId } from "./model.js";

export const OBJECT_META: TypeId = "meta/v1/ObjectMeta";
export const LIST_META: TypeId = "meta/v1/ListMeta";

/** Orders by code unit, so that output does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function apiVersionOf({ group, version }: { group: string; version: string }): string {
  return group ? `${group}/${version}` : version;
}

export function moduleOf({ group, version }: { group: string; version: string }): string {
  return `${group || "core"}/${version}`;
}

export function typeOf(api: Api, id: TypeId): TypeDef {
  const type = api.types[id];
  if (!type) throw new Error(`the API model has no type ${id}`);
  return type;
}

/** A required field with a default may be left out: the server fills it in. */
export function requiredOnInput(field: Field): boolean {
  return field.required === true && field.shape.default === undefined;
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
  const users = new Map<TypeId, TypeId[]>();
  for (const type of Object.values(api.types)) {
    for (const id of referencesOf(type)) append(users, id, type.id);
  }
  return users;
}

/** The types that pass `test` or lead to one that does. */
export function typesReaching(api: Api, test: (type: TypeDef) => boolean): Set<TypeId> {
  const users = usersOfTypes(api);
  const found = new Set<TypeId>();
  for (const type of Object.values(api.types)) if (test(type)) found.add(type.id);
  for (const id of found) for (const user of users.get(id) ?? []) found.add(user);
  return found;
}

export function kindsByType(api: Api): Map<TypeId, Kind> {
  return new Map(api.kinds.map((kind) => [kind.type, kind]));
}

export function typesByModule(types: Iterable<TypeDef>): Map<string, TypeDef[]> {
  return groupBy(types, (type) => type.module);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
