import Head from "@docusaurus/Head";
import { useLocation } from "@docusaurus/router";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { LinkGroup, PageBase } from "../shared/pages";
import { Icon, LinkList } from "./markup";
import { Search } from "./search";
import { remember, useEdition, useSite } from "./site";
import { useLiveLocation } from "./use-location";
import { VersionSwitcher } from "./version-switcher";

interface ShellProps {
  page: PageBase;
  sidebar?: LinkGroup[];
  /** The sidebar's link to mark, if it is not the page's own address. */
  current?: string;
  children: ReactNode;
}

/** The frame of every page: the header, the sidebar, and what the version switcher has to say. */
export function Shell({ page, sidebar = [], current, children }: ShellProps) {
  const { base } = useSite();
  const chosen = useEdition(page.edition);
  const { pathname } = useLocation();
  const { notice } = useLiveLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const { href } = chosen.edition;
  const sections = [
    { label: "Kinds", href },
    { label: "Models", href: `${href}models/` },
    { label: "Pulumi", href: `${href}pulumi/` },
    { label: "Changes", href: `${href}changes/` },
    { label: "Compare", href: `${base}compare/` },
    { label: "Library", href: `${base}api/runtime/`, prefix: `${base}api/` },
    { label: "Releases", href: `${base}releases/` },
    { label: "Manual", href: `${base}manual/` },
  ];
  const section = sections.findLast((each) => pathname.startsWith(each.prefix ?? each.href))?.href;

  return (
    <>
      <Head>
        <title>{`${page.title} | kindsmith`}</title>
      </Head>
      <header className="top">
        <a className="skip" href="#page:main">
          Skip to the content
        </a>
        <button
          type="button"
          className="icon-button menu-button"
          aria-label="Menu"
          aria-expanded={menuOpen}
          onClick={() => setMenuOpen(!menuOpen)}
        >
          <Icon name="menu" />
        </button>
        <a className="brand" href={base} aria-label="kindsmith">
          <img src={`${base}favicon.svg`} alt="" width={26} height={26} />
          <span>kindsmith</span>
        </a>
        <VersionSwitcher chosen={chosen} counterparts={page.counterparts} />
        <nav className="sections" aria-label="Sections">
          <LinkList links={sections} current={section} />
        </nav>
        <Search chosen={chosen} />
        <ThemeButton />
      </header>
      <div className={sidebar.length > 0 ? "frame with-sidebar" : "frame"}>
        <Sidebar groups={sidebar} current={current ?? pathname} open={menuOpen}>
          <LinkList className="menu-sections" links={sections} current={section} />
        </Sidebar>
        {menuOpen && (
          <button
            type="button"
            className="backdrop"
            aria-label="Close the menu"
            onClick={() => setMenuOpen(false)}
          />
        )}
        <main id="page:main" tabIndex={-1}>
          {notice && (
            <p className="notice arrival" role="status">
              {notice}
            </p>
          )}
          {children}
        </main>
      </div>
    </>
  );
}

interface SidebarProps {
  groups: LinkGroup[];
  current: string;
  open: boolean;
  children: ReactNode;
}

/** Each page has a sidebar of its own, which should not seem to move between them. */
let sidebarScroll = 0;

function Sidebar({ groups, current, open, children }: SidebarProps) {
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    const nav = element.current;
    const link = nav?.querySelector<HTMLElement>("section [aria-current]");
    if (!nav || !link) return;
    const offset = link.offsetTop - sidebarScroll;
    const visible = offset >= 0 && offset < nav.clientHeight - link.offsetHeight;
    nav.scrollTop = visible ? sidebarScroll : link.offsetTop - nav.clientHeight / 2;
  }, []);
  return (
    <nav
      ref={element}
      className={open ? "sidebar open" : "sidebar"}
      aria-label="Pages"
      onScroll={(event) => {
        sidebarScroll = event.currentTarget.scrollTop;
      }}
    >
      {children}
      {groups.map(({ title, links }) => (
        <section key={title}>
          <p className="label">{title}</p>
          <LinkList links={links} current={current} />
        </section>
      ))}
    </nav>
  );
}

function ThemeButton() {
  const toggle = () => {
    const { dataset } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
    remember("theme", dataset.theme);
  };
  return (
    <button type="button" className="icon-button" aria-label="Switch theme" onClick={toggle}>
      <Icon name="moon" />
    </button>
  );
}
