import { apiVersionOf } from "@kindsmith/core/model/query";
import type { KindDirectory } from "../../shared/pages";
import type { Series } from "../site";
import { kindsByDemand } from "./catalog";
import { aliasesOf } from "./short-names";

export function kindDirectory(all: Series[]): KindDirectory {
  const kinds = new Map<string, KindDirectory["kinds"][number]>();
  for (const { name, editions } of all) {
    // The newest edition decides the order, so a kind's preferred version comes first.
    for (const edition of editions.toReversed()) {
      for (const kind of kindsByDemand(edition)) {
        const key = `${name} ${kind.type}`;
        const entry = kinds.get(key) ?? {
          kind: kind.kind,
          apiVersion: apiVersionOf(kind),
          aliases: aliasesOf(edition, kind),
          path: `${kind.type}/`,
          editions: [],
        };
        entry.editions.unshift(edition.href);
        kinds.set(key, entry);
      }
    }
  }
  return { version: 1, kinds: [...kinds.values()] };
}
