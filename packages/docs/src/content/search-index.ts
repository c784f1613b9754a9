import { apiVersionOf, leafOf, reachableFrom, typeOf } from "@kindsmith/codegen";
import type { SearchIndex } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { type Edition, kindHref } from "./site";

export function searchIndex(
  edition: Edition,
  modules: SearchIndex["modules"],
  articles: SearchIndex["articles"],
): SearchIndex {
  const kinds = kindsByDemand(edition);
  const roots = kinds.map((kind) => kind.type);
  const ids = [...reachableFrom(edition.api, roots)];
  const indexes = new Map(ids.map((id, index) => [id, index]));
  return {
    version: 1,
    kinds: kinds.map((kind) => ({
      kind: kind.kind,
      plural: kind.resource?.plural,
      apiVersion: apiVersionOf(kind),
      href: kindHref(edition, kind.type),
      type: indexes.get(kind.type) as number,
    })),
    types: ids.map((id) =>
      typeOf(edition.api, id).fields.map(({ name, shape }) => {
        const leaf = leafOf(shape);
        return leaf.type === "ref" ? [name, indexes.get(leaf.id)] : [name];
      }),
    ),
    modules,
    articles,
  };
}
