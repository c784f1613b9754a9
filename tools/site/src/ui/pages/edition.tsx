import renderRoutes from "@docusaurus/renderRoutes";
import NotFound from "@theme/NotFound";

type Routes = NonNullable<Parameters<typeof renderRoutes>[0]>;

/** The route that holds one version's pages. A route without a path matches any address. */
export default function EditionRoutes({ route }: { route: { routes: Routes } }) {
  return renderRoutes([...route.routes, { component: NotFound }]);
}
