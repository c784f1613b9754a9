import type { Api, TypeId } from "@kindsmith/core/model/api";
import { apiVersionOf, kindsByType, usersOfTypes } from "@kindsmith/core/model/query";
import type { KindName } from "./change.js";

/** Gives the kinds, lists aside, whose objects can hold a type. */
export function kindsHolding(api: Api): (id: TypeId) => KindName[] {
  const kinds = kindsByType(api);
  let users: Map<TypeId, TypeId[]> | undefined;
  const find = (id: TypeId) => {
    users ??= usersOfTypes(api);
    const holders = new Set([id]);
    for (const holder of holders) for (const user of users.get(holder) ?? []) holders.add(user);
    return [...holders].flatMap((holder) => {
      const kind = kinds.get(holder);
      const counts = kind && (!kind.listOf || holder === id);
      return counts ? [{ apiVersion: apiVersionOf(kind), kind: kind.kind }] : [];
    });
  };
  const known = new Map<TypeId, KindName[]>();
  return (id) => {
    if (!known.has(id)) known.set(id, find(id));
    return known.get(id) as KindName[];
  };
}
