import { compareHref } from "../../shared/addresses";
import type { ChangesPage } from "../../shared/pages";
import { ChangeList } from "../changes/change-list";
import { useWithFilters } from "../changes/filters";
import { Shell } from "../shell";
import { type RouteProps, usePage, useSite } from "../site";

export default function Changes(props: RouteProps) {
  const { page, sidebar } = usePage<ChangesPage>(props);
  const { base } = useSite();
  const { comparison } = page;
  const withFilters = useWithFilters();
  const others = sidebar.map(({ title, links }) => ({
    title,
    links: links.map(({ label, href }) => ({ label, href: withFilters(href) })),
  }));
  return (
    <Shell page={page} sidebar={others} current={withFilters(`${page.edition}changes/`)}>
      <div className="column">
        <h1>{page.title}</h1>
        {comparison ? (
          <>
            <p className="intro">
              Since {comparison.from}.{" "}
              <a href={withFilters(compareHref(base, page.api, comparison.from, comparison.to))}>
                Compare other versions
              </a>
              .
            </p>
            <ChangeList comparison={comparison} />
          </>
        ) : (
          <p className="intro">This is the oldest version here, so it has none to differ from.</p>
        )}
      </div>
    </Shell>
  );
}
