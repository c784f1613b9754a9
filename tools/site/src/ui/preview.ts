import { usePluginData } from "@docusaurus/useGlobalData";
import { useEffect, useSyncExternalStore } from "react";
import { previewHref } from "../shared/addresses";
import { forgetJson } from "../shared/load-json";
import { PLUGIN_NAME } from "../shared/names";
import type { SiteInfo } from "../shared/pages";
import type { PreviewState } from "../shared/preview";

/** In milliseconds. */
const POLLING_INTERVAL = { running: 300, stopped: 3000 };

const listeners = new Set<() => void>();
const seen: { revision: number; notice?: string } = { revision: 0 };
let isPolling = false;

/** @param own the revision that this page was built from */
async function poll(base: string, own: number): Promise<void> {
  const state: PreviewState | undefined = await fetch(previewHref(base))
    .then((response) => response.json())
    .catch(() => undefined);
  if (state) {
    const isOld = state.built !== own;
    // A reload would lose what the user typed.
    if (isOld && !document.querySelector(".editor")) return location.reload();
    const revision = state.revision === own ? 0 : state.revision;
    if (revision !== seen.revision) forgetJson();
    seen.revision = revision;
    seen.notice =
      state.notice ??
      (isOld ? "A new build is ready. It loads once you leave the editor." : undefined);
  } else {
    seen.notice = "This preview has stopped, and no longer follows your files.";
  }
  for (const listener of listeners) listener();
  setTimeout(poll, POLLING_INTERVAL[state ? "running" : "stopped"], base, own);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Under `--serve`, a new number after each change to the user's files. It is 0 while the page's own data holds. */
export function usePreviewRevision(): number {
  return useSyncExternalStore(
    subscribe,
    () => seen.revision,
    () => 0,
  );
}

/** Follows `--serve`, if that built the site, and says in what way the site is behind the files. */
export function usePreviewNotice(): string | undefined {
  const { base, preview } = usePluginData(PLUGIN_NAME) as SiteInfo;
  useEffect(() => {
    if (preview && !isPolling) void poll(base, preview);
    isPolling = true;
  }, [base, preview]);
  return useSyncExternalStore(
    subscribe,
    () => seen.notice,
    () => undefined,
  );
}
