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
 * Reads sources of CRDs as an API for each group. A group's types are kept, and later loaded, only
 * if an object needs them. Sources that hold more than CRDs give one API.
 */
export async function loadByGroup(
  sources: readonly Source[],
  context: OpenContext,
  options: LoadOptions,
): Promise<{ apis: Api[]; isOnlyCrds: boolean }> {
  const opened = await openSources(flattenSources(sources), context);
  const { parts } = combine(opened.map(newestOf));
  const read = await readPartsByGroup(parts, { ...options, checkCrds: false }, { readsAll: true });
  if (!Array.isArray(read)) return { apis: [read.api], isOnlyCrds: false };
  const isCatalogued = sources.some((source) => tagged(source).form === "catalog");
  const apis = read.map((group) => {
    options.onProgress?.(`Reading the schemas of ${group.name}`);
    const api = lazyApi(group, options);
    return isCatalogued ? asFluxOperatorInstalls(api) : api;
  });
  return { apis, isOnlyCrds: true };
}

function lazyApi(group: CrdGroup, { onWarning }: LoadOptions): Api {
  const { outline, warnings } = cache.memo(["outline of a group", group.keyWithNames], () => {
    const { types: _, ...outline } = group.api();
    return { outline, warnings: group.textWarnings() };
  });
  for (const warning of warnings) onWarning?.(warning);
  let types: Api["types"] | undefined;
  return {
    ...outline,
    get types() {
      types ??= cache.memo(["types of a group", group.key], () => group.api().types);
      return types;
    },
  };
}
