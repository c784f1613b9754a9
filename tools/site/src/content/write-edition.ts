import { groupBy } from "@kindsmith/core/model/collections";
import { typeOf } from "@kindsmith/core/model/query";
import {
  comparisonHref,
  featuredKindHref,
  isCompared,
  schemaHref,
  searchIndexHref,
} from "../shared/addresses";
import type { LinkGroup, SearchIndex } from "../shared/pages";
import { comparison } from "./comparison";
import { featuredIn } from "./home";
import { catalogOf, documentedKinds, groupTitle } from "./kinds/catalog";
import { type KindContext, kindPage } from "./kinds/kind-page";
import { byPurpose } from "./kinds/purposes";
import { writeEditionReference } from "./reference/write-reference";
import { schemaFile } from "./schema-file";
import { searchIndex } from "./search-index";
import { kindHref, notesOf, type PackageDocs, referencesOf } from "./site";
import type { SiteContent } from "./site-content";

export interface EditionContext extends KindContext {
  libraries: PackageDocs[];
  articles: SearchIndex["articles"];
}

/** A sidebar is in the markup of each page, so with more kinds than this it has only one group. */
const MAX_SIDEBAR_LINKS = 300;

/** Adds all that belongs to one version of one API. */
export function writeEdition(context: EditionContext, site: SiteContent): void {
  const { series, edition, symbols } = context;
  const { editions } = series;
  const groups: LinkGroup[] = catalogOf(edition).map(({ title, kinds }) => ({
    title,
    links: kinds.map(({ label, href }) => ({ label, href })),
  }));
  const isLong = groups.flatMap(({ links }) => links).length > MAX_SIDEBAR_LINKS;
  const sidebars = new Map(groups.map((group) => [group.title, isLong ? [group] : groups]));
  const everywhere = (path: string) => ({
    edition: edition.href,
    counterparts: editions.map(({ href }) => ({ href: href + path })),
  });

  for (const kind of documentedKinds(edition)) {
    const sidebar = sidebars.get(groupTitle(kind)) as LinkGroup[];
    site.page("kind", kindHref(edition, kind.type), () => kindPage(context, kind), sidebar);
  }
  for (const [module, kinds] of groupBy(
    edition.api.kinds,
    ({ type }) => typeOf(edition.api, type).module,
  )) {
    site.file(schemaHref(edition.href, module), () => schemaFile(edition, kinds));
  }
  writeEditionReference(context, site);
  site.json(featuredKindHref(edition.href), () => featuredIn(context) ?? null);

  const overview = () => ({
    title: edition.title,
    ...everywhere(""),
    packages: notesOf(edition),
    links: [
      { label: `About ${series.title}`, href: series.href },
      { label: "What changed", href: `${edition.href}changes/` },
      ...referencesOf(edition).map(({ specifier, href }) => ({ label: specifier, href })),
    ],
    groups: byPurpose(edition),
  });
  site.page("overview", edition.href, overview, isLong ? [] : groups);

  for (const other of editions) {
    if (other === edition || !isCompared(editions, other, edition)) continue;
    site.json(comparisonHref(edition.href, other.version), () =>
      comparison(editions, other, edition),
    );
  }
  const previous = editions[editions.indexOf(edition) - 1];
  const notes = () => ({
    title: `What changed in ${edition.title}`,
    ...everywhere("changes/"),
    api: series.name,
    comparison: previous && comparison(editions, previous, edition),
  });
  const allNotes = editions
    .map(({ title, href }) => ({ label: title, href: `${href}changes/` }))
    .reverse();
  site.page("changes", `${edition.href}changes/`, notes, [{ title: "Changes", links: allNotes }]);

  site.json(searchIndexHref(edition.href), () => {
    const modules = symbols.importable(referencesOf(edition), context.libraries);
    return searchIndex(editions, edition, modules, context.articles);
  });
}
