import type { ApiInfo, HomePage } from "../../shared/pages";
import { ExampleTabs } from "../example";
import { LinkList } from "../markup";
import { Shell } from "../shell";
import { type RouteProps, usePage, useSite } from "../site";
import { FieldTree } from "../tree/field-tree";

export default function Home(props: RouteProps) {
  const { page } = usePage<HomePage>(props);
  const { base, apis } = useSite();
  const { featured } = page;
  const { title, editions } = apis[0] as ApiInfo;
  const newest = editions.at(-1)?.href ?? base;
  const features = [
    {
      label: "Model classes",
      href: `${newest}models/`,
      text: "A class for every type, with literal enums, that works with @kubernetes/client-node.",
    },
    {
      label: "Pulumi types",
      href: `${newest}pulumi/`,
      text: "Resources, inputs and outputs for exactly the version that your cluster runs.",
    },
    {
      label: "Upgrade notes",
      href: `${base}compare/`,
      text: "What changed between any two versions, and whom each change breaks.",
    },
    {
      label: "Your own CRDs",
      href: `${base}manual/`,
      text: "One command turns CRDs or a live cluster into the same packages.",
    },
  ];
  return (
    <Shell page={page}>
      <div className="home">
        <div className="hero">
          <h1>{page.title}</h1>
          <p className="intro">
            Every kind and field of {title} {editions[0]?.version} to {editions.at(-1)?.version},
            with its history, and the TypeScript that goes with it. Press <kbd>/</kbd> to search.
          </p>
          <LinkList
            className="pills"
            links={[...page.popular, { label: "All kinds", href: newest }]}
          />
        </div>
        {featured && (
          <section className="showcase">
            <h2>
              <a href={featured.href}>{featured.kind}</a> <code>{featured.apiVersion}</code>
            </h2>
            <FieldTree nodes={featured.nodes} subject={featured.kind} href={featured.href} />
            {featured.example && <ExampleTabs example={featured.example} />}
          </section>
        )}
        <ul className="cards features">
          {features.map(({ label, href, text }) => (
            <li key={label}>
              <a className="card-title" href={href}>
                {label}
              </a>
              <p>{text}</p>
            </li>
          ))}
        </ul>
        {apis.map((api) => (
          <section key={api.name} className="home-api">
            <h2>{api.title}</h2>
            <LinkList
              className="pills"
              links={api.editions.map(({ version, href }) => ({ label: version, href })).reverse()}
            />
          </section>
        ))}
      </div>
    </Shell>
  );
}
