/** What `--serve` tells the pages that are open. */

import type { LinkGroup } from "./pages";

export interface PreviewState {
  /** Grows each time that the user's files are read. */
  revision: number;
  /** The revision that the built site was made from. */
  built: number;
  /** In what way the site is behind the files, if it is. */
  notice?: string;
}

/** A page as the files describe it now. */
export interface LivePage<Page> {
  sort: string;
  page: Page;
  sidebar: LinkGroup[];
}
