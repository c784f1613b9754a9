import { useEffect, useRef, useState } from "react";
import { decoded } from "../../shared/addresses";
import type { ArticlePage } from "../../shared/pages";
import { Icon, LinkList, Markup } from "../markup";
import { Notice } from "../notice";
import { PackageNotes } from "../package-notes";
import { Shell } from "../shell";
import { type RouteProps, usePage } from "../site";
import { useLiveLocation } from "../use-location";

export default function Article(props: RouteProps) {
  const { page, sidebar } = usePage<ArticlePage>(props);
  const anchor = decoded(useLiveLocation().hash.slice(1));
  const [missing, setMissing] = useState(false);
  useEffect(() => {
    const element = anchor ? elementAt(anchor) : undefined;
    setMissing(element === null);
    // `:target` does not follow the history that the router writes.
    element?.classList.add("target");
    const nearest = element ?? document.getElementById(anchor.split(".")[0] ?? "");
    const closed = nearest?.closest(".symbol")?.querySelector("details");
    if (closed) closed.open = true;
    nearest?.scrollIntoView();
    return () => element?.classList.remove("target");
  }, [anchor]);
  const notice = page.reference && missing && (
    <Notice key={anchor}>
      <code>{anchor}</code> does not exist in {page.title}.
    </Notice>
  );
  return (
    <Shell page={page} sidebar={sidebar} notice={notice}>
      <div className="with-contents">
        <Contents page={page} anchor={page.reference ? (anchor.split(".")[0] ?? "") : anchor} />
        <div className={page.reference ? "article reference" : "article"}>
          {page.heading ? <Markup as="h1" html={page.heading} /> : <h1>{page.title}</h1>}
          <PackageNotes notes={page.packages} />
          <Markup className="prose" html={page.body} />
        </div>
      </div>
    </Shell>
  );
}

/** The member of an alias is listed under the type that the alias stands for. */
function elementAt(anchor: string): HTMLElement | null {
  const [symbol = "", ...member] = anchor.split(".");
  const same = document.getElementById(symbol)?.dataset.same;
  const own = document.getElementById(anchor);
  return own || !same || same === symbol ? own : elementAt([same, ...member].join("."));
}

/** Beside the text on a wide screen, and behind a button on a narrow one. */
function Contents({ page, anchor }: { page: ArticlePage; anchor: string }) {
  const [open, setOpen] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const entry = anchor && list.current?.querySelector<HTMLElement>("[aria-current]");
    if (entry) list.current?.scrollTo(0, entry.offsetTop - list.current.clientHeight / 3);
  }, [anchor]);
  const { groups = [{ title: "On this page", links: page.contents }] } = page;
  if (groups.flatMap(({ links }) => links).length < 2) return null;
  return (
    <nav className="contents" aria-label="On this page">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" /> On this page
      </button>
      {/* biome-ignore lint/a11y: Enter on one of its links is a click too */}
      <div ref={list} onClick={() => setOpen(false)}>
        {groups.map(({ title, links }) => (
          <section key={title}>
            <p className="label">{title}</p>
            <LinkList links={links} current={`#${anchor}`} />
          </section>
        ))}
      </div>
    </nav>
  );
}
