import { useEffect, useState } from "react";
import type { Search } from "../search/search";
import { kindDirectoryHref, searchIndexHref } from "../shared/addresses";
import { loadJson } from "../shared/load-json";
import type { EditionInfo, KindDirectory, SearchIndex, SiteInfo } from "../shared/pages";
import { type Chosen, editionTitle, useSite } from "./site";

interface SearchState {
  search?: Search;
  /** Whether the API is so large that the index lacks its fields' descriptions. */
  isBrief?: boolean;
  failed?: boolean;
}

/** Preparing an index takes a moment, which only the first search of an edition should cost. */
const prepared = new WeakMap<SearchIndex, Search>();

async function loadSearch(site: SiteInfo, { api, edition }: Chosen): Promise<SearchState> {
  const indexOf = (href: string) => loadJson<SearchIndex>(searchIndexHref(href));
  const otherProjects = site.apis
    .filter((each) => each !== api)
    .map(({ editions }) => (editions.at(-1) as EditionInfo).href)
    .map(async (href) => [href, await indexOf(href)] as const);
  const [{ createSearch }, index, directory, projects] = await Promise.all([
    import("../search/search"),
    indexOf(edition.href),
    loadJson<KindDirectory>(kindDirectoryHref(site.base)),
    Promise.all(otherProjects),
  ]);
  const titleOf = (href: string) => editionTitle(site, href);
  const search =
    prepared.get(index) ?? createSearch(index, { directory, titleOf, projects: new Map(projects) });
  prepared.set(index, search);
  return { search, isBrief: index.brief };
}

/** An edition's search. Its code and its index are fetched only now. */
export function useSearch({ api, edition }: Chosen): SearchState {
  const site = useSite();
  const [state, setState] = useState({});
  useEffect(() => {
    loadSearch(site, { api, edition }).then(setState, () => setState({ failed: true }));
  }, [site, api, edition]);
  return state;
}
