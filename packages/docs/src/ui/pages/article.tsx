import { useEffect, useRef, useState } from "react";
import { decoded } from "../../shared/addresses";
import type { ArticlePage } from "../../shared/pages";
import { LinkList, Markup } from "../markup";
import { Shell } from "../shell";
import { type RouteProps, usePage } from "../site";
import { useLiveLocation } from "../use-location";

export default function Article(props: RouteProps) {
  const { page, sidebar } = usePage<ArticlePage>(props);
  const anchor = decoded(useLiveLocation().hash.slice(1));
  const [missing, setMissing] = useState(false);
  const contents = useRef<HTMLElement>(null);
  useEffect(() => {
    // `:target` does not follow the history that the router writes.
    const element = anchor ? document.getElementById(anchor) : undefined;
    setMissing(element === null);
    element?.classList.add("target");
    const entry = contents.current?.querySelector<HTMLElement>("[aria-current]");
    if (entry) contents.current?.scrollTo(0, entry.offsetTop - contents.current.clientHeight / 3);
    if (element === null) document.getElementById(anchor.split(".")[0] ?? "")?.scrollIntoView();
    return () => element?.classList.remove("target");
  }, [anchor]);
  return (
    <Shell page={page} sidebar={sidebar}>
      {page.reference && missing && (
        <p className="notice arrival" role="status">
          <code>{anchor}</code> does not exist in {page.title}.
        </p>
      )}
      <div className="with-contents">
        <Markup className={`article prose ${page.reference ? "reference" : ""}`} html={page.body} />
        {page.contents.length > 1 && (
          <nav ref={contents} className="contents" aria-label="On this page">
            <p className="label">On this page</p>
            <LinkList links={page.contents} current={`#${anchor}`} />
          </nav>
        )}
      </div>
    </Shell>
  );
}
