import { useEffect, useMemo, useState } from "react";
import type { Search } from "../search/search";
import { kindDirectoryHref, searchIndexHref } from "../shared/addresses";
import type { KindDirectory, SearchIndex } from "../shared/pages";
import { editionTitle, useSite } from "./site";
import { useJson } from "./use-json";

type Engine = typeof import("../search/search");

/** Preparing an index takes a moment, which only the first search of an edition should cost. */
const prepared = new WeakMap<SearchIndex, Search>();

/** An edition's search. Its code and its index are fetched only now. */
export function useSearch(editionHref: string): { search?: Search; failed?: boolean } {
  const site = useSite();
  const { data: index, failed: noIndex } = useJson<SearchIndex>(searchIndexHref(editionHref));
  const { data: directory, failed } = useJson<KindDirectory>(kindDirectoryHref(site.base));
  const [engine, setEngine] = useState<Engine | "failed">();
  useEffect(() => {
    import("../search/search").then(setEngine, () => setEngine("failed"));
  }, []);
  const search = useMemo(() => {
    if (!index || !directory || typeof engine !== "object") return undefined;
    const titleOf = (href: string) => editionTitle(site, href);
    if (!prepared.has(index)) {
      prepared.set(index, engine.createSearch(index, { directory, titleOf }));
    }
    return prepared.get(index);
  }, [index, directory, engine, site]);
  return { search, failed: noIndex || failed || engine === "failed" };
}
