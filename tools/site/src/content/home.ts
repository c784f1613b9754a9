import { dirname, posix, resolve } from "node:path";
import type { SiteSettings } from "@kindsmith/core/config/site";
import type { Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { reachableFrom } from "@kindsmith/core/model/query";
import { decoded } from "../shared/addresses";
import type { FeaturedKind, HomePage, Html, Link } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { type KindContext, kindPage } from "./kinds/kind-page";
import type { Manual } from "./manual";
import { type Edition, kindHref, type Series } from "./site";
import { escapeHtml } from "./text/html";
import { MarkdownDocument } from "./text/markdown";
import { FRONT_MATTER, readText } from "./text/read-text";

const POPULAR_LINKS = 8;
const FEATURED_BUILT_IN = "Deployment";

interface SiteFacts {
  root: string;
  title: string;
  settings: SiteSettings;
  all: Series[];
}

export function homePage(context: KindContext, site: SiteFacts, manual?: Manual): HomePage {
  const { tagline } = site.settings;
  const editions = site.all.flatMap((series) => series.editions);
  return {
    title: tagline ?? site.title,
    heading: tagline ?? site.title,
    introduction: introductionOf(site, posix.join(context.series.href, "../"), manual),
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

/** The introduction in the settings, as Markdown, with the folder that its links start from. */
export function introductionText({ settings, root }: SiteFacts) {
  const { introduction, introductionFile: file } = settings;
  const written = file ? readText(file) : introduction;
  if (written === undefined) return undefined;
  // The page has its heading already.
  const text = written.replace(FRONT_MATTER, "").replace(/^\s*(# .*|.+\n=+ *(?=\n|$))/, "");
  return { text: text.trim(), folder: file ? dirname(file) : root };
}

function introductionOf(site: SiteFacts, base: string, manual?: Manual): Html {
  const written = introductionText(site);
  if (!written) {
    const subject = site.all.length === 1 ? site.all[0]?.title : `${site.all.length} projects`;
    return `<p>Every kind and field of ${escapeHtml(subject ?? "")}. Press <kbd>/</kbd> to search.</p>`;
  }
  const document = new MarkdownDocument(written.text, "home:");
  return document.render((target, sort) => {
    if (/^(https?:\/\/|mailto:)/i.test(target)) return target;
    if (sort === "image") return undefined;
    if (target.startsWith("/")) return posix.join(base, target);
    const [path = "", anchor] = target.split("#");
    const file = resolve(written.folder, decoded(path));
    const page = manual?.pages.find(({ original }) => original === file);
    return page && posix.join(base, "manual", page.slug, "/") + (anchor ? `#${anchor}` : "");
  });
}
