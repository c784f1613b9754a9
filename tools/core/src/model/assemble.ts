import type { Api, TypeDef } from "./api.js";
import { compareText } from "./collections.js";
import { apiVersionOf } from "./query.js";

export type ApiParts = Partial<Omit<Api, "types">> & { types: Iterable<TypeDef> };

/** Puts parts in their one order, so that the order of the input leaves no trace. */
export function assembleApi(parts: ApiParts): Api {
  const types: Api["types"] = {};
  for (const type of [...parts.types].sort((a, b) => compareText(a.id, b.id)))
    types[type.id] = type;
  return {
    ...(parts.kubernetes ? { kubernetes: parts.kubernetes } : {}),
    types,
    kinds: (parts.kinds ?? []).toSorted((a, b) => compareText(a.type, b.type)),
    unserved: (parts.unserved ?? []).toSorted(
      (a, b) => compareText(apiVersionOf(a), apiVersionOf(b)) || compareText(a.kind, b.kind),
    ),
    operations: parts.operations ?? [],
    parameters: parts.parameters ?? [],
  };
}

/** One API of several that share nothing but their borrowed types. */
export function mergeApis(apis: Api[]): Api {
  return assembleApi({
    kubernetes: apis[0]?.kubernetes,
    types: apis.flatMap(({ types }) => Object.values(types)),
    kinds: apis.flatMap(({ kinds }) => kinds),
    unserved: apis.flatMap(({ unserved }) => unserved),
  });
}
