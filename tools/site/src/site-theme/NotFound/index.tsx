import { useLocation } from "@docusaurus/router";
import useIsBrowser from "@docusaurus/useIsBrowser";
import { decoded, kindDirectoryHref } from "../../shared/addresses";
import type { KindDirectory } from "../../shared/pages";
import { LinkList } from "../../ui/markup";
import { Shell } from "../../ui/shell";
import { editionTitle, useSite } from "../../ui/site";
import { useJson } from "../../ui/use-json";

export default function NotFound() {
  const site = useSite();
  const { pathname, hash } = useLocation();
  const { data } = useJson<KindDirectory>(
    useIsBrowser() ? kindDirectoryHref(site.base) : undefined,
  );
  const name = decoded(pathname.split("/").findLast(Boolean) ?? "").toLowerCase();
  const isAsked = ({ path }: { path: string }) => Number(`${pathname}/`.includes(`/${path}`));
  const offers = (data?.kinds ?? [])
    .filter(({ kind, aliases }) => kind.toLowerCase() === name || aliases.includes(name))
    .sort((a, b) => isAsked(b) - isAsked(a));
  return (
    <Shell page={{ title: "Page not found" }}>
      <div className="column">
        <h1>Page not found</h1>
        <p className="intro">
          Nothing is at this address.{" "}
          {offers.length > 0 ? "These versions have the kind:" : "Try the search."}
        </p>
        {offers.map(({ kind, apiVersion, path, editions }) => (
          <section key={editions[0] + path} className="group">
            <h2>
              {kind} <code>{apiVersion}</code>
            </h2>
            <LinkList
              className="chips"
              links={editions
                .map((href) => ({ label: editionTitle(site, href), href: href + path + hash }))
                .reverse()}
            />
          </section>
        ))}
      </div>
    </Shell>
  );
}
