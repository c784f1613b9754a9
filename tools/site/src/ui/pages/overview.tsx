import { useEffect, useState } from "react";
import type { KindSummary, OverviewPage } from "../../shared/pages";
import { FilterBox } from "../filter-box";
import { LinkList } from "../markup";
import { PackageNotes } from "../package-notes";
import { Shell } from "../shell";
import { type RouteProps, usePage } from "../site";
import { keepPlace, useLiveLocation } from "../use-location";

/** With more kinds than this on the page, each is only a link, until the filter leaves fewer. */
const MAX_CARDS = 300;

export default function Overview(props: RouteProps) {
  const { page, sidebar } = usePage<OverviewPage>(props);
  const { search } = useLiveLocation();
  const [query, setQuery] = useState("");
  useEffect(() => setQuery(new URLSearchParams(search).get("filter") ?? ""), [search]);
  const words = query.toLowerCase().split(/\s+/);
  const matches = (title: string, { label, group, aliases, summary }: KindSummary) => {
    const text = [title, label, group, summary].join(" ").toLowerCase();
    return words.every((word) => text.includes(word) || aliases.includes(word));
  };
  const groups = page.groups
    .map(({ title, kinds }) => ({ title, kinds: kinds.filter((kind) => matches(title, kind)) }))
    .filter(({ kinds }) => kinds.length > 0);
  const isLong = groups.flatMap(({ kinds }) => kinds).length > MAX_CARDS;
  return (
    <Shell page={page} sidebar={sidebar}>
      <h1>{page.title}</h1>
      <PackageNotes notes={page.packages} />
      <LinkList className="chips" links={page.links} />
      <FilterBox
        className="kind-filter"
        label="Filter kinds"
        value={query}
        onChange={(value) => {
          setQuery(value);
          keepPlace("", value.trim());
        }}
      />
      {groups.length === 0 && (
        <p className="empty" role="status">
          No kind of {page.title} matches.
        </p>
      )}
      {groups.map(({ title, kinds }) => (
        <section key={title} className="group">
          <h2>{title}</h2>
          {isLong ? (
            <LinkList className="chips" links={kinds} />
          ) : (
            <Cards title={title} kinds={kinds} />
          )}
        </section>
      ))}
    </Shell>
  );
}

function Cards({ title, kinds }: OverviewPage["groups"][number]) {
  return (
    <ul className="cards">
      {kinds.map(({ label, href, group, summary, versions }) => (
        <li key={href}>
          <a className="card-title" href={href}>
            {label}
          </a>
          {group !== title && <small>{group}</small>}
          <p>{summary}</p>
          <LinkList className="versions" links={versions} />
        </li>
      ))}
    </ul>
  );
}
