import { useLocation } from "@docusaurus/router";
import useIsBrowser from "@docusaurus/useIsBrowser";

/** What a link may leave in the history entry that it opens. */
export interface Arrival {
  notice?: string;
}

/** The parts of the address that a static page cannot know. They are empty until it hydrates. */
export function useLiveLocation(): { hash: string; search: string; key?: string } & Arrival {
  const { hash, search, key, state } = useLocation<Arrival | undefined>();
  return useIsBrowser() ? { hash, search, key, ...state } : { hash: "", search: "" };
}
