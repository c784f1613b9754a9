import type {
  ArticlePage,
  ChangesPage,
  HomePage,
  KindPage,
  LinkGroup,
  OverviewPage,
  PageBase,
} from "../shared/pages";

interface PageSorts {
  article: ArticlePage;
  changes: ChangesPage;
  compare: PageBase;
  home: HomePage;
  kind: KindPage;
  overview: OverviewPage;
}

/**
 * A site's pages and files by their addresses. Each is made only when it is asked for, so that links
 * can be checked first, none stays in memory, and a preview makes only what the reader looks at.
 */
export class SiteContent {
  readonly pages = new Map<string, { sort: string; data: () => object; sidebar: LinkGroup[] }>();
  readonly files = new Map<string, () => string | Uint8Array>();

  /** Pages that are given the same `sidebar` array share one download of it. */
  page<S extends keyof PageSorts>(
    sort: S,
    href: string,
    data: () => PageSorts[S],
    sidebar: LinkGroup[],
  ) {
    this.pages.set(href, { sort, data, sidebar });
  }

  file(href: string, content: () => string | Uint8Array): void {
    this.files.set(href, content);
  }

  json(href: string, value: () => unknown): void {
    this.file(href, () => JSON.stringify(value()));
  }
}
