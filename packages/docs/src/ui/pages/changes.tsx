import { compareHref } from "../../shared/addresses";
import type { ChangesPage } from "../../shared/pages";
import { ChangeList } from "../change-list";
import { Shell } from "../shell";
import { type RouteProps, usePage, useSite } from "../site";

export default function Changes(props: RouteProps) {
  const { page, sidebar } = usePage<ChangesPage>(props);
  const { base } = useSite();
  const { comparison } = page;
  return (
    <Shell page={page} sidebar={sidebar}>
      <div className="column">
        <h1>{page.title}</h1>
        {comparison ? (
          <>
            <p className="intro">
              Since {comparison.from}.{" "}
              <a href={compareHref(base, page.api, comparison.from, comparison.to)}>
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
