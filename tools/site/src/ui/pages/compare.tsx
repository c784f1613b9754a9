import useIsBrowser from "@docusaurus/useIsBrowser";
import { compareHref, comparisonHref, KUBERNETES } from "../../shared/addresses";
import type { Comparison, EditionInfo, PageBase } from "../../shared/pages";
import { ChangeList } from "../changes/change-list";
import { useQuery } from "../changes/filters";
import { Notice } from "../notice";
import { Shell } from "../shell";
import { type RouteProps, useEdition, usePage, useSite } from "../site";
import { useJson } from "../use-json";

export default function Compare(props: RouteProps) {
  const { page } = usePage<PageBase>(props);
  const { apis, base } = useSite();
  const { query, update } = useQuery();
  const last = useEdition(undefined).api;
  // A shared address means the same to every reader, whatever they last looked at.
  const unnamed = apis.find(({ name }) => name === KUBERNETES) ?? apis[0] ?? last;
  const fallback = query.has("from") || query.has("to") ? unnamed : last;
  const api = apis.find(({ name }) => name === query.get("api")) ?? fallback;
  const { editions } = api;
  const named = (side: string) =>
    editions.find(({ version }) => [version, `v${version}`].includes(query.get(side) ?? ""));
  const to = named("to") ?? (editions.at(-1) as EditionInfo);
  const from = named("from") ?? editions[editions.indexOf(to) - 1] ?? to;
  const unknown = ["api", "from", "to"]
    .filter((key) => query.has(key) && (key === "api" ? api.name !== query.get(key) : !named(key)))
    .map((key) => query.get(key));
  const ready = useIsBrowser() && from !== to;
  const { data, failed } = useJson<Comparison>(
    ready ? comparisonHref(to.href, from.version) : undefined,
  );

  const apiParameter = (name: string) => (name === KUBERNETES ? undefined : name);
  const choose = (change: Record<string, string>) =>
    update({ api: apiParameter(api.name), from: from.version, to: to.version, ...change });
  const picker = (label: string, side: string, { version }: EditionInfo) => (
    <label>
      {label}
      <select value={version} onChange={({ target }) => choose({ [side]: target.value })}>
        {editions.map((edition) => (
          <option key={edition.href}>{edition.version}</option>
        ))}
      </select>
    </label>
  );

  return (
    <Shell page={page}>
      <div className="column">
        <h1>{page.title}</h1>
        <div className="pickers">
          {apis.length > 1 && (
            <label>
              API
              <select
                value={api.name}
                onChange={({ target }) =>
                  update({
                    api: target.value,
                    from: undefined,
                    to: undefined,
                    group: undefined,
                    kind: undefined,
                  })
                }
              >
                {apis.map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
              </select>
            </label>
          )}
          {picker("From", "from", from)}
          {picker("To", "to", to)}
          <button type="button" onClick={() => choose({ from: to.version, to: from.version })}>
            Swap
          </button>
        </div>
        {unknown.length > 0 && (
          <Notice key={unknown.join()}>
            This site does not have {unknown.join(" or ")}. It shows {api.title} {from.version} to{" "}
            {to.version} instead.
          </Notice>
        )}
        {from === to && <p className="empty">Choose two different versions.</p>}
        {failed && <p className="notice">The comparison could not be loaded. Reload the page.</p>}
        {data && (
          <ChangeList comparison={data} href={compareHref(base, api.name, data.from, data.to)} />
        )}
      </div>
    </Shell>
  );
}
