import type { Api, TypeId } from "../ir/model.js";
import { apiVersionOf, groupBy, kindsByType, referencesOf } from "../ir/query.js";
import type { KindName } from "./change.js";

/** Gives the kinds, lists aside, whose objects can hold a type. */
export function kindsHolding(api: Api): (id: TypeId) => KindName[] {
  const kinds = kindsByType(api);
  const uses = groupBy(
    Object.values(api.types).flatMap((type) =>
      referencesOf(type).map((id) => ({ id, by: type.id })),
    ),
    (use) => use.id,
  );
  return (id) => {
    const holders = new Set([id]);
    for (const holder of holders) for (const { by } of uses.get(holder) ?? []) holders.add(by);
    return [...holders].flatMap((holder) => {
      const kind = kinds.get(holder);
      const counts = kind && (!kind.listOf || holder === id);
      return counts ? [{ apiVersion: apiVersionOf(kind), kind: kind.kind }] : [];
    });
  };
}
