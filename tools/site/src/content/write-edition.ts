import { comparisonHref, featuredKindHref, searchIndexHref } from "../shared/addresses";
import type { Comparison, LinkGroup, SearchIndex } from "../shared/pages";
import { comparison } from "./comparison";
import { featuredIn } from "./home";
import { catalogOf, documentedKinds } from "./kinds/catalog";
import { type KindContext, kindPage } from "./kinds/kind-page";
import { byPurpose } from "./kinds/purposes";
import { writeEditionReference } from "./reference/write-reference";
import { searchIndex } from "./search-index";
import { kindHref, notesOf, type PackageDocs, referencesOf, type SiteWriter } from "./site";

export interface EditionContext extends KindContext {
  libraries: PackageDocs[];
  articles: SearchIndex["articles"];
}

/** Writes all that belongs to one version of one API. */
export function writeEdition(context: EditionContext, site: SiteWriter): void {
  const { series, edition, symbols } = context;
  const groups = catalogOf(edition);
  const sidebar: LinkGroup[] = groups.map(({ title, kinds }) => ({
    title,
    links: kinds.map(({ label, href }) => ({ label, href })),
  }));
  const everywhere = (path: string) => ({
    edition: edition.href,
    counterparts: series.editions.map(({ href }) => ({ href: href + path })),
  });

  for (const kind of documentedKinds(edition)) {
    site.page("kind", kindHref(edition, kind.type), kindPage(context, kind), sidebar);
  }
  writeEditionReference(context, site);
  site.file(featuredKindHref(edition.href), JSON.stringify(featuredIn(context) ?? null));

  const links = [
    { label: `About ${series.title}`, href: series.href },
    { label: "What changed", href: `${edition.href}changes/` },
    ...referencesOf(edition).map(({ specifier, href }) => ({ label: specifier, href })),
  ];
  const overview = {
    title: edition.title,
    ...everywhere(""),
    packages: notesOf(edition),
    links,
    groups: byPurpose(edition),
  };
  site.page("overview", edition.href, overview, sidebar);

  const previous = series.editions[series.editions.indexOf(edition) - 1];
  let sincePrevious: Comparison | undefined;
  for (const other of series.editions) {
    if (other === edition) continue;
    const changes = comparison(series.editions, other, edition);
    site.file(comparisonHref(edition.href, other.version), JSON.stringify(changes));
    if (other === previous) sincePrevious = changes;
  }
  const notes = {
    title: `What changed in ${edition.title}`,
    ...everywhere("changes/"),
    api: series.name,
    comparison: sincePrevious,
  };
  const allNotes = series.editions
    .map(({ title, href }) => ({ label: title, href: `${href}changes/` }))
    .reverse();
  site.page("changes", `${edition.href}changes/`, notes, [{ title: "Changes", links: allNotes }]);

  const modules = symbols.importable(referencesOf(edition), context.libraries);
  const index = searchIndex(series.editions, edition, modules, context.articles);
  site.file(searchIndexHref(edition.href), JSON.stringify(index));
}
