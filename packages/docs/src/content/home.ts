import type { HomePage } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { type KindContext, kindPage } from "./kinds/kind-page";
import { kindHref } from "./site";

const POPULAR_LINKS = 8;
const FEATURED_KIND = "Deployment";

/** The home page shows one kind at once: its field tree and its example. */
export function homePage(context: KindContext): HomePage {
  const { edition } = context;
  const kinds = kindsByDemand(edition).filter(
    (kind, index, all) => all.findIndex((other) => other.kind === kind.kind) === index,
  );
  const popular = kinds
    .slice(0, POPULAR_LINKS)
    .map(({ kind, type }) => ({ label: kind, href: kindHref(edition, type) }));
  const title = "The Kubernetes API, typed and versioned";
  const featured = kinds.find(({ kind }) => kind === FEATURED_KIND) ?? kinds[0];
  if (!featured) return { title, popular };
  const { kind, apiVersion, version, nodes, example } = kindPage(context, featured);
  const href = kindHref(edition, featured.type);
  return { title, popular, featured: { kind, apiVersion, version, nodes, example, href } };
}
