import { useLocation } from "@docusaurus/router";
import useIsBrowser from "@docusaurus/useIsBrowser";
import { useSyncExternalStore } from "react";

/** What a link may leave in the history entry that it opens. */
export interface Arrival {
  notice?: string;
}

interface LiveLocation extends Arrival {
  hash: string;
  search: string;
  key?: string;
  /** A new object each time that the reader arrives, even at the same address. */
  visit?: object;
}

/** The parts of the address that a static page cannot know. They are empty until it hydrates. */
export function useLiveLocation(): LiveLocation {
  const visit = useLocation<Arrival | undefined>();
  const { hash, search, key, state } = visit;
  return useIsBrowser() ? { hash, search, key, visit, ...state } : { hash: "", search: "" };
}

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/**
 * Writes the reader's place into the address, where Back, a reload and the version switcher find
 * it. This bypasses the router, which would scroll the page.
 */
export function keepPlace(anchor: string, filter: string): void {
  const address = new URL(location.href);
  address.hash = anchor;
  if (filter) address.searchParams.set("filter", filter);
  else address.searchParams.delete("filter");
  history.replaceState(history.state, "", address);
  for (const listener of listeners) listener();
}

/** The address's query and fragment, with what `keepPlace` wrote. */
export function usePlace(): string {
  useLocation();
  return useSyncExternalStore(
    subscribe,
    () => location.search + location.hash,
    () => "",
  );
}
