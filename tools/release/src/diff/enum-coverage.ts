import type { Api } from "@kindsmith/core/model/api";
import { kindsByType, leafOf } from "@kindsmith/core/model/query";

/** A server publishes about a hundred enums, and the documents in Kubernetes' repository none. */
const ENUMS_OF_A_SERVER = 50;

/** The API, if either, that says nothing of built-in types' enums where the other lists them. */
export function sideWithoutEnums(old: Api, next: Api): "old" | "new" | undefined {
  const [before, after] = [countEnums(old), countEnums(next)];
  if (Math.max(before, after) < ENUMS_OF_A_SERVER || Math.min(before, after) > 0) return undefined;
  return before === 0 ? "old" : "new";
}

function countEnums(api: Api): number {
  const kinds = kindsByType(api);
  const builtIn = Object.values(api.types).filter(({ id, custom }) => !custom && !kinds.has(id));
  return builtIn.flatMap((type) => type.fields).filter(({ shape }) => leafOf(shape).enum).length;
}
