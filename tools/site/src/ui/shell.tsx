import { useLocation } from "@docusaurus/router";
import useDocusaurusContext from "@docusaurus/useDocusaurusContext";
import DocSidebar from "@theme/DocSidebar";
import Layout from "@theme/Layout";
import { type ReactNode, useMemo } from "react";
import { NAVBAR_ITEMS } from "../shared/names";
import type { LinkGroup, PageBase } from "../shared/pages";
import { useDelegatedClicks } from "./delegated-clicks";
import { LinkList } from "./markup";
import { Notice } from "./notice";
import { Search } from "./search";
import { useSections } from "./sections";
import { OpenPage, useEdition } from "./site";
import { useLiveLocation } from "./use-location";
import { VersionSwitcher } from "./version-switcher";

interface ShellProps {
  page: PageBase;
  sidebar?: LinkGroup[];
  /** The sidebar's link to mark, if it is not the page's own address. */
  current?: string;
  notice?: ReactNode;
  children: ReactNode;
}

/** Puts a page of the reference into the layout of the Docusaurus site that holds it. */
export function Shell({ page, sidebar = [], current, notice, children }: ShellProps) {
  const { pathname } = useLocation();
  const arrival = useLiveLocation();
  useDelegatedClicks();
  return (
    <OpenPage.Provider value={page}>
      <Layout title={page.title}>
        <div className="kindsmith-frame">
          {sidebar.length > 0 && <Sidebar groups={sidebar} current={current ?? pathname} />}
          <main className="kindsmith" id="page:main">
            <Toolbar page={page} />
            <div className="notices">
              {arrival.notice && <Notice key={arrival.key}>{arrival.notice}</Notice>}
              {notice}
            </div>
            <div className={sidebar.length > 0 ? undefined : "alone"}>{children}</div>
          </main>
        </div>
      </Layout>
    </OpenPage.Provider>
  );
}

/** A sidebar with more links than this opens only the reader's group. */
const MAX_OPEN_LINKS = 40;

function Sidebar({ groups, current }: { groups: LinkGroup[]; current: string }) {
  const items = useMemo(() => {
    const collapsed = groups.flatMap(({ links }) => links).length > MAX_OPEN_LINKS;
    return groups.map(({ title, links }) => ({
      type: "category" as const,
      label: title,
      collapsible: true,
      collapsed: collapsed && groups.length > 1,
      items: links.map(({ label, href }) => ({ type: "link" as const, label, href })),
    }));
  }, [groups]);
  return (
    <aside className="kindsmith-sidebar">
      <div>
        <DocSidebar sidebar={items} path={current} isHidden={false} onCollapse={() => {}} />
      </div>
    </aside>
  );
}

/** Has those of our controls that the site did not put into its navigation bar. */
function Toolbar({ page }: { page: PageBase }) {
  const { themeConfig } = useDocusaurusContext().siteConfig;
  const { items = [] } = (themeConfig.navbar ?? {}) as { items?: { type?: string }[] };
  const lacks = (type: string) => !items.some((item) => item.type === type);
  const chosen = useEdition(page);
  const { sections, current } = useSections(chosen);
  if (!Object.values(NAVBAR_ITEMS).some(lacks)) return null;
  return (
    <div className="toolbar">
      {lacks(NAVBAR_ITEMS.version) && (
        <VersionSwitcher chosen={chosen} counterparts={page.counterparts} />
      )}
      {lacks(NAVBAR_ITEMS.sections) && (
        <nav aria-label="Reference">
          <LinkList links={sections} current={current} />
        </nav>
      )}
      {lacks(NAVBAR_ITEMS.search) && <Search chosen={chosen} />}
    </div>
  );
}
