import NotFound from "@theme/NotFound";
import type { KindPage, LinkGroup } from "../../shared/pages";
import { ExampleTabs } from "../example";
import { KindTables } from "../kind-tables";
import { LinkList, Markup } from "../markup";
import { PackageNotes } from "../package-notes";
import { Shell } from "../shell";
import { type RouteProps, usePage } from "../site";
import { Constraints } from "../tree/constraints";
import { FieldTree } from "../tree/field-tree";

function toneOf(badge: string): string {
  return /^(added|removed)/.exec(badge)?.[0] ?? (/^(alpha|beta)$/.test(badge) ? "changed" : "");
}

export default function Kind(props: RouteProps) {
  const { page, sidebar, isGone } = usePage<KindPage>(props);
  return isGone ? <NotFound /> : <KindView page={page} sidebar={sidebar} />;
}

export function KindView({ page, sidebar }: { page: KindPage; sidebar: LinkGroup[] }) {
  const { kind, apiVersion, version, nodes, example, otherVersions } = page;
  // The sidebar lists each kind once, under its preferred version.
  const group = apiVersion.includes("/") ? apiVersion.split("/")[0] : "core";
  const listed = sidebar.find(({ title }) => title === group)?.links;
  const current = listed?.find(({ label }) => label === kind)?.href;
  return (
    <Shell page={page} sidebar={sidebar} current={current}>
      <div className="kind">
        <div className="kind-head" id="page:top">
          <h1>{kind}</h1>
          <p className="badges">
            <code>{apiVersion}</code>
            {page.badges.map((badge) => (
              <span key={badge} className={`badge ${toneOf(badge)}`}>
                {badge}
              </span>
            ))}
            {example && (
              <a className="to-example" href="#page:example">
                Example
              </a>
            )}
          </p>
          <PackageNotes notes={page.packages} />
          {page.deprecated && (
            <p className="notice">
              <strong>Deprecated.</strong> {page.deprecated}
            </p>
          )}
          <Markup className="prose" html={page.description} />
          <Constraints facts={nodes[0]?.facts} rules={nodes[0]?.rules} />
        </div>
        <section className="kind-fields" aria-label="Fields">
          <FieldTree nodes={nodes} kind={kind} subject={`${apiVersion} ${kind} in ${version}`} />
        </section>
        <section className="kind-side" id="page:example" aria-label="Example and links">
          {example && (
            <ExampleTabs
              key={apiVersion + kind + page.edition}
              example={example}
              kind={kind}
              edition={page.edition as string}
            />
          )}
          <dl className="about">
            {otherVersions.length > 0 && (
              <div>
                <dt>Other versions</dt>
                <dd>
                  <ul>
                    {otherVersions.map(({ label, href, note }) => (
                      <li key={href}>
                        <a href={href}>{label}</a> {note && <small>{note}</small>}
                      </li>
                    ))}
                  </ul>
                </dd>
              </div>
            )}
            {page.symbols.map(({ title, links }) => (
              <div key={title}>
                <dt>{title}</dt>
                <dd>
                  <LinkList links={links} />
                </dd>
              </div>
            ))}
            {page.facts.map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </section>
        <KindTables page={page} />
      </div>
    </Shell>
  );
}
