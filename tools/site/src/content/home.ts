import type { Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { reachableFrom } from "@kindsmith/core/model/query";
import type { LoadedSite } from "../build/load-site";
import type { FeaturedKind, HomePage, Html, Link } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { type KindContext, kindPage } from "./kinds/kind-page";
import { type Edition, kindHref } from "./site";
import { escapeHtml } from "./text/html";
import { MarkdownDocument } from "./text/markdown";
import { rewriteAlerts } from "./text/rewrite";

const POPULAR_LINKS = 8;
const FEATURED_BUILT_IN = "Deployment";

export function homePage(context: KindContext, site: LoadedSite, introduction?: string): HomePage {
  const { tagline } = site.settings;
  const editions = site.all.flatMap((series) => series.editions);
  return {
    title: tagline ?? site.title,
    heading: tagline ?? site.title,
    introduction: introductionHtml(site, introduction),
    popular: Object.fromEntries(editions.map((edition) => [edition.href, popularIn(edition)])),
    featured: featuredIn(context),
  };
}

function popularIn(edition: Edition): Link[] {
  return distinctKinds(edition)
    .slice(0, POPULAR_LINKS)
    .map(({ kind, type }) => ({ label: kind, href: kindHref(edition, type) }));
}

function distinctKinds(edition: Edition): Kind[] {
  return [...groupBy(kindsByDemand(edition), ({ kind }) => kind).values()].flatMap((versions) =>
    versions.slice(0, 1),
  );
}

/** The home page shows one kind at once: its field tree and its example. */
export function featuredIn(context: KindContext): FeaturedKind | undefined {
  const featured = featuredKind(context, distinctKinds(context.edition));
  if (!featured) return undefined;
  const { kind, apiVersion, version, nodes, example } = kindPage(context, featured);
  const href = kindHref(context.edition, featured.type);
  return { kind, apiVersion, version, nodes, example, href };
}

/** Of a project's kinds, the largest that has a written example, or else the largest. */
function featuredKind({ series, edition, examples }: KindContext, kinds: Kind[]): Kind | undefined {
  if (series.embedded) return kinds.find(({ kind }) => kind === FEATURED_BUILT_IN) ?? kinds[0];
  const written = kinds.filter(({ kind }) => examples.some((each) => each.kind === kind));
  const size = ({ type }: Kind) => [...reachableFrom(edition.api, [type])].length;
  return (written.length > 0 ? written : kinds).toSorted((a, b) => size(b) - size(a))[0];
}

function introductionHtml({ all }: LoadedSite, markdown: string | undefined): Html {
  if (markdown === undefined) {
    const subject = all.length === 1 ? all[0]?.title : `${all.length} projects`;
    return `<p>Every kind and field of ${escapeHtml(subject ?? "")}. Press <kbd>/</kbd> to search.</p>`;
  }
  const notice = (sort: string, body: string) =>
    `<div class="notice"><p class="label">${sort.toUpperCase()}</p>\n\n${body}\n\n</div>`;
  return new MarkdownDocument(rewriteAlerts(markdown, notice), true).render();
}
