import globalData from "@generated/globalData";
import { PLUGIN_NAME } from "../shared/names";
import type { SiteInfo } from "../shared/pages";

interface Loader {
  prefetch(path: string): unknown;
}

let limited = false;

/**
 * Docusaurus fetches every page whose link is on the screen, which for a sidebar of kinds is
 * megabytes. Pages of the reference are instead fetched when the pointer is over their link.
 */
export function onRouteDidUpdate(): void {
  if (limited) return;
  limited = true;
  const { base } = (globalData[PLUGIN_NAME] as { default: SiteInfo }).default;
  const host = window as unknown as { docusaurus: Loader };
  const loader = host.docusaurus;
  host.docusaurus = {
    ...loader,
    prefetch: (path) => !path.startsWith(base) && loader.prefetch(path),
  };
}
