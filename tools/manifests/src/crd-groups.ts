import { cache } from "@kindsmith/core/cache";
import type { Api } from "@kindsmith/core/model/api";
import { tagged } from "@kindsmith/core/sources/arguments";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import { flattenSources, type LoadOptions, readPartsByGroup } from "@kindsmith/core/sources/load";
import { openSources } from "@kindsmith/core/sources/open";
import { combine, newestOf, type OpenContext } from "@kindsmith/core/sources/opened";
import type { Source } from "@kindsmith/core/sources/source";
import { asFluxOperatorInstalls } from "./flux-operator.js";

/**
 * Reads sources of CRDs as an API for each group. Once the cache has a group, its types are loaded only
 * if an object needs them. Sources that hold more than CRDs give one API.
 */
export async function loadByGroup(
  sources: readonly Source[],
  context: OpenContext,
  options: LoadOptions,
): Promise<{ apis: Api[]; isOnlyCrds: boolean }> {
  const opened = await openSources(flattenSources(sources), context);
  const { parts } = combine(opened.map(newestOf));
  const read = await readPartsByGroup(parts, { ...options, checkCrds: false });
  if (!Array.isArray(read)) return { apis: [read.api], isOnlyCrds: false };
  const isCatalogued = sources.some((source) => tagged(source).form === "catalog");
  const apis = read.map((group) => {
    options.onProgress?.(`Reading the schemas of ${group.name}`);
    return isCatalogued ? asFluxOperatorInstalls(lazyApi(group)) : lazyApi(group);
  });
  return { apis, isOnlyCrds: true };
}

function lazyApi(group: CrdGroup): Api {
  const typesKey = ["types of a group", group.key];
  let types: Api["types"] | undefined;
  const outline = cache.memo(["outline of a group", group.key], () => {
    const { types: all, ...rest } = group.api();
    cache.set(typesKey, all);
    return rest;
  });
  return {
    ...outline,
    get types() {
      types ??= cache.memo(typesKey, () => group.api().types);
      return types;
    },
  };
}
