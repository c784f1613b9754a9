import renderRoutes from "@docusaurus/renderRoutes";
import { useLocation } from "@docusaurus/router";
import NotFound from "@theme/NotFound";
import { lazy, Suspense } from "react";
import type { KindPage } from "../../shared/pages";
import { useLivePage } from "../site";

type Routes = NonNullable<Parameters<typeof renderRoutes>[0]>;

const KindView = lazy(async () => ({ default: (await import("./kind")).KindView }));

/** The route that holds one version's pages. A route without a path matches any address. */
export default function EditionRoutes({ route }: { route: { routes: Routes } }) {
  return renderRoutes([...route.routes, { component: Unbuilt }]);
}

/** Under `--serve`, a new kind has a page before a build gives it a route. */
function Unbuilt() {
  const live = useLivePage<KindPage>(useLocation().pathname);
  if (live?.sort !== "kind") return <NotFound />;
  return (
    <Suspense>
      <KindView page={live.page} sidebar={live.sidebar} />
    </Suspense>
  );
}
