import { usePluginData } from "@docusaurus/useGlobalData";
import { useEffect, useSyncExternalStore } from "react";
import { previewHref } from "../shared/addresses";
import { forgetJson } from "../shared/load-json";
import { PLUGIN_NAME } from "../shared/names";
import type { SiteInfo } from "../shared/pages";

const POLLING_INTERVAL = 300;

const listeners = new Set<() => void>();
let seen: { revision: number; build: number } | undefined;
let isPolling = false;

async function poll(base: string): Promise<void> {
  // Once the server has stopped, the page stays as it is.
  const response = await fetch(previewHref(base)).catch(() => undefined);
  if (!response?.ok) return;
  const now = await response.json();
  if (seen && now.build !== seen.build) return location.reload();
  const isChanged = now.revision !== (seen?.revision ?? 0);
  seen = now;
  if (isChanged) forgetJson();
  for (const listener of isChanged ? listeners : []) listener();
  setTimeout(poll, POLLING_INTERVAL, base);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** How often the user's files have changed under `--serve`. On any other site it stays 0. */
export function usePreviewRevision(): number {
  const { base, preview } = usePluginData(PLUGIN_NAME) as SiteInfo;
  useEffect(() => {
    if (preview && !isPolling) void poll(base);
    isPolling = true;
  }, [base, preview]);
  return useSyncExternalStore(
    subscribe,
    () => seen?.revision ?? 0,
    () => 0,
  );
}
