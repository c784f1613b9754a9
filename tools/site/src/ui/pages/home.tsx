import { featuredKindHref } from "../../shared/addresses";
import type { ApiInfo, FeaturedKind, HomePage } from "../../shared/pages";
import { ExampleTabs } from "../example";
import { LinkList, Markup } from "../markup";
import { Shell } from "../shell";
import { type RouteProps, useEdition, usePage, useSite } from "../site";
import { FieldTree } from "../tree/field-tree";
import { useJson } from "../use-json";

export default function Home(props: RouteProps) {
  const { page, built } = usePage<HomePage>(props);
  const { apis } = useSite();
  const { href } = useEdition().edition;
  // The page comes with the kind of the edition in which readers start.
  const isAtHand = page.featured?.href.startsWith(href) ?? true;
  const { data } = useJson<FeaturedKind | null>(isAtHand ? undefined : featuredKindHref(href));
  const featured = isAtHand ? page.featured : data;
  return (
    <Shell page={page}>
      <div className="home">
        <div className="welcome">
          <h1>{page.heading}</h1>
          {/* Only a whole build can follow an introduction's links. */}
          <Markup className="introduction prose" html={built.introduction} />
          <LinkList
            className="chips"
            links={[...(page.popular[href] ?? []), { label: "All kinds", href }]}
          />
        </div>
        {apis.length > 1 && <Projects apis={apis} />}
        {featured && (
          <section className="showcase">
            <h2>
              <a href={featured.href}>{featured.kind}</a> <code>{featured.apiVersion}</code>
            </h2>
            <FieldTree
              nodes={featured.nodes}
              kind={featured.kind}
              subject={featured.kind}
              href={featured.href}
            />
            {featured.example && (
              <ExampleTabs
                key={href}
                example={featured.example}
                kind={featured.kind}
                edition={href}
              />
            )}
          </section>
        )}
        {apis.length === 1 && <Projects apis={apis} />}
      </div>
    </Shell>
  );
}

/** A project's own page has them all. */
const MAX_LISTED_VERSIONS = 12;

function Projects({ apis }: { apis: ApiInfo[] }) {
  return (
    <ul className="cards projects" aria-label="Projects">
      {apis.map(({ name, title, href, editions }) => (
        <li key={name}>
          <a className="card-title" href={href}>
            {title}
          </a>
          <p>Packages, versions and what changed in each.</p>
          <LinkList
            className="versions"
            links={editions
              .slice(-MAX_LISTED_VERSIONS)
              .map(({ version, href }) => ({ label: version, href }))
              .reverse()}
          />
        </li>
      ))}
    </ul>
  );
}
