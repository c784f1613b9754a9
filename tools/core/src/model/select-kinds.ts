import type { Api, Kind, Operation, TypeId, UnservedKind } from "./api.js";
import { assembleApi } from "./assemble.js";
import { leafOf, reachableFrom, typeOf } from "./query.js";

/** The kinds that are Kubernetes' own, without those such as `Status` that every API shares. */
export function builtInKinds(api: Api): Kind[] {
  return api.kinds.filter(({ type }) => !type.startsWith("meta/") && !typeOf(api, type).custom);
}

/** Whether a group matches a pattern, in which `*` stands for any text and `core` for no group. */
export function isInGroup(group: string, pattern: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(group || "core");
}

/** The part of an API that some of its kinds need: their lists, operations and types. */
export function selectKinds(api: Api, isWanted: (kind: UnservedKind) => boolean): Api {
  const wanted = new Set(
    api.kinds.filter((kind) => !kind.listOf && isWanted(kind)).map(({ type }) => type),
  );
  const kinds = api.kinds.filter(({ type, listOf }) => wanted.has(listOf ?? type));
  const operations = api.operations.filter(({ kind }) => kind && isWanted(kind));
  const roots = [...kinds.map(({ type }) => type), ...operations.flatMap(typesOfOperation)];
  return assembleApi({
    ...api,
    types: [...reachableFrom(api, roots)].map((id) => typeOf(api, id)),
    kinds,
    unserved: api.unserved.filter(isWanted),
    operations,
  });
}

function typesOfOperation({ body, responses }: Operation): TypeId[] {
  return [body, ...responses].flatMap((message) => {
    const leaf = message?.shape && leafOf(message.shape);
    return leaf?.type === "ref" ? [leaf.id] : [];
  });
}
