import { usePluginData } from "@docusaurus/useGlobalData";
import useIsBrowser from "@docusaurus/useIsBrowser";
import { createContext, useEffect, useMemo } from "react";
import { previewHref } from "../shared/addresses";
import { PLUGIN_NAME } from "../shared/names";
import type { ApiInfo, EditionInfo, LinkGroup, PageBase, SiteInfo } from "../shared/pages";
import type { LivePage } from "../shared/preview";
import { usePreviewRevision } from "./preview";
import { useJson } from "./use-json";

/** What Docusaurus hands to a page's component: its data, as JSON. */
export interface RouteProps {
  /** The data of this page and its neighbours. */
  pack: string[];
  route: { entry: number; path: string };
  sidebar: string;
}

/** Under `--serve`, a page as the changed files describe it. It is null if they have no such page. */
export function useLivePage<Page>(path: string): LivePage<Page> | null | undefined {
  const href = `${previewHref(useSite().base)}?${encodeURIComponent(path)}`;
  return useJson<LivePage<Page> | null>(usePreviewRevision() > 0 ? href : undefined).data;
}

export function usePage<Page>({ pack, route, sidebar }: RouteProps) {
  const page = pack[route.entry] as string;
  const built = useMemo(
    () => ({ page: JSON.parse(page) as Page, sidebar: JSON.parse(sidebar) as LinkGroup[] }),
    [page, sidebar],
  );
  const live = useLivePage<Page>(route.path);
  return { ...(live ?? built), built: built.page, isGone: live === null };
}

export function useSite(): SiteInfo {
  return usePluginData(PLUGIN_NAME) as SiteInfo;
}

/** The reference page that is open, for the items of the navigation bar. */
export const OpenPage = createContext<PageBase | undefined>(undefined);

export interface Chosen {
  api: ApiInfo;
  edition: EditionInfo;
}

/** The page's edition. On other pages, the last one that the reader was in, or else the newest. */
export function useEdition({ edition: own, project }: Partial<PageBase> = {}): Chosen {
  const { apis } = useSite();
  const last = useLastEdition();
  const candidates = apis.filter(({ name }) => project === undefined || name === project);
  const has = (api: ApiInfo) => api.editions.find(({ href }) => href === (own ?? last));
  const api = candidates.find(has) ?? (candidates[0] as ApiInfo);
  const edition = has(api) ?? (api.editions.at(-1) as EditionInfo);
  const isSettled = own !== undefined || (project !== undefined && last !== undefined);
  useEffect(() => {
    if (isSettled) remember("edition", edition.href);
  }, [isSettled, edition]);
  return { api, edition };
}

/** The address of the edition that the reader came from. It is unknown until the page hydrates. */
export function useLastEdition(): string | undefined {
  const isBrowser = useIsBrowser();
  return useMemo(() => (isBrowser ? (recall("edition") ?? "") : undefined), [isBrowser]);
}

/** Such as `Kubernetes 1.34`, for the edition at an address. */
export function editionTitle({ apis }: SiteInfo, href: string): string {
  const titles = apis.flatMap(({ title, editions }) =>
    editions.filter((each) => each.href === href).map(({ version }) => `${title} ${version}`),
  );
  return titles[0] ?? "";
}

type Preference = "edition" | "example";

export function remember(name: Preference, value: string): void {
  try {
    localStorage.setItem(`kindsmith.${name}`, value);
  } catch {
    // The browser may forbid storage. The choice then lasts for this page.
  }
}

export function recall(name: Preference): string | undefined {
  try {
    return localStorage.getItem(`kindsmith.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}
