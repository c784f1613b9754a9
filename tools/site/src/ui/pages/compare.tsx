import { compareHref, comparisonHref, isCompared, KUBERNETES } from "../../shared/addresses";
import type { ApiInfo, Comparison, EditionInfo, PageBase } from "../../shared/pages";
import { ChangeList } from "../changes/change-list";
import { useQuery, useWithFilters } from "../changes/filters";
import { Notice } from "../notice";
import { Shell } from "../shell";
import { type RouteProps, useLastEdition, usePage, useSite } from "../site";
import { useJson } from "../use-json";

export default function Compare(props: RouteProps) {
  const { page } = usePage<PageBase>(props);
  const { apis, base } = useSite();
  const { query, update } = useQuery();
  const last = useLastEdition();
  // A shared address means the same to every reader, whatever they last looked at.
  const isShared = query.has("from") || query.has("to");
  const isLast = ({ href }: EditionInfo) => !isShared && href === last;
  const comparable = apis.filter(({ editions }) => editions.length > 1);
  const api =
    apis.find(({ name }) => name === query.get("api")) ??
    comparable.find(({ editions }) => editions.some(isLast)) ??
    apis.find(({ name }) => isShared && name === KUBERNETES) ??
    ((comparable[0] ?? apis[0]) as ApiInfo);
  const { editions } = api;
  const named = (side: string) =>
    editions.find(({ version }) => [version, `v${version}`].includes(query.get(side) ?? ""));
  // The oldest version has none before it, so it is compared with the next.
  const chosen = editions.findIndex(isLast);
  const to = named("to") ?? editions[chosen === 0 ? 1 : chosen] ?? (editions.at(-1) as EditionInfo);
  const from = named("from") ?? editions[editions.indexOf(to) - 1] ?? to;
  const unknown = ["api", "from", "to"]
    .filter((key) => query.has(key) && (key === "api" ? api.name !== query.get(key) : !named(key)))
    .map((key) => query.get(key));
  const isKept = isCompared(editions, from, to);
  const older = editions.find((each) => each === from || each === to) as EditionInfo;
  const newest = editions.at(-1) as EditionInfo;
  const ready = last !== undefined && from !== to && isKept;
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

  const withFilters = useWithFilters();
  const counterparts = editions.map(({ version }) => ({
    href: withFilters(compareHref(base, api.name, from.version, version)),
    isWhole: true,
  }));

  return (
    <Shell page={last === undefined ? page : { ...page, edition: to.href, counterparts }}>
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
        {!isKept && (
          <p className="empty">
            A version this old is compared only with its neighbours and with the newest. See{" "}
            <a href={withFilters(compareHref(base, api.name, older.version, newest.version))}>
              {older.version} to {newest.version}
            </a>
            , where each note names the version that brought it.
          </p>
        )}
        {failed && <p className="notice">The comparison could not be loaded. Reload the page.</p>}
        {data && (
          <ChangeList comparison={data} href={compareHref(base, api.name, data.from, data.to)} />
        )}
      </div>
    </Shell>
  );
}
