import type { LoadedSite } from "../build/load-site";
import { llmsText } from "../markdown/llms";
import { addProjectFiles } from "../markdown/project-files";
import { kindDirectoryHref } from "../shared/addresses";
import type { ApiInfo, Link, SiteInfo } from "../shared/pages";
import { homePage } from "./home";
import { HtmlLinks } from "./html-links";
import { introductionOf } from "./introduction";
import { kindDirectory } from "./kinds/directory";
import { addLatest } from "./latest";
import { type ManualPage, readManual } from "./manual";
import { projectPage } from "./project-page";
import type { SymbolTable } from "./reference/symbol-table";
import { writeLibraryReference } from "./reference/write-reference";
import { addReleasePages } from "./releases/release-pages";
import type { Edition, PackageDocs, Series } from "./site";
import { SiteContent } from "./site-content";
import { MarkdownDocument } from "./text/markdown";
import { writeEdition } from "./write-edition";
import { DEAD, type Lead, WrittenLinks } from "./written-links";

export interface Reference {
  symbols: SymbolTable;
  libraries: PackageDocs[];
}

/**
 * Lists all that the HTML site has.
 *
 * @param whole whether the site is all ours, with a manual and a navigation bar
 * @throws {@link InputError} for a dead link in what the user wrote
 */
export function describeSite(site: LoadedSite, { symbols, libraries }: Reference, whole: boolean) {
  const { all, base, settings, examples } = site;
  const content = new SiteContent();
  const manual = whole && settings.docs ? readManual(site.root, settings.docs, base) : [];
  const shared = {
    symbols,
    libraries,
    examples,
    articles: manual.flatMap((page) => page.articles),
  };
  for (const series of all) {
    for (const edition of series.editions) writeEdition({ ...shared, series, edition }, content);
    content.page("article", series.href, () => projectPage(series, base), []);
    addLatest(series, base, content);
    addProjectFiles(site, series, (href, text) => content.file(href, text));
  }
  writeLibraryReference(libraries, symbols, content);
  addReleasePages(site, content);
  content.json(kindDirectoryHref(base), () => kindDirectory(all));
  content.file(`${base}llms.txt`, () => llmsText(site, manual));
  content.page("compare", `${base}compare/`, () => ({ title: "Compare versions" }), []);
  const series = all[0] as Series;
  const context = { ...shared, series, edition: series.editions.at(-1) as Edition };
  content.page("home", base, () => homePage(context, site, introduction), []);

  const written = new WrittenLinks(site.root);
  const leads = new HtmlLinks(site, content, manual);
  const introduction = introductionOf(site, written, leads.from(base));
  for (const page of manual) {
    const lead = forDocusaurus(leads.from(page.href), page, content);
    page.text = written.rewrite({ text: page.text, file: page.original }, lead);
  }
  const links = (whole ? (settings.links ?? []) : []).map(({ label, href }): Link => {
    return { label, href: written.address(href, site.configFile, leads.from(base)) ?? base };
  });
  const foot = whole &&
    settings.footer && { text: settings.footer, file: site.configFile, isSetting: true };
  const footer = foot
    ? new MarkdownDocument(written.rewrite(foot, leads.from(base))).render()
    : undefined;
  written.check();

  const library = libraries.find((each) => symbols.module(each, ""))?.href;
  const info: SiteInfo = { base, apis: all.map(apiInfo), library };
  return { content, info, manual, links, footer };
}

/** Docusaurus takes an address for a route, or for a file to bundle, unless it has this scheme. */
function forDocusaurus(lead: Lead, page: ManualPage, content: SiteContent): Lead {
  return (target) => {
    const href = lead(target);
    if (href === DEAD || !href || !content.files.has(href.replace(/[#?].*/, ""))) return href;
    const isPlainTag = target.inHtml && (target.sort === "image" || page.path.endsWith(".mdx"));
    return isPlainTag ? href : `pathname://${href}`;
  };
}

function apiInfo({ name, title, href, editions }: Series): ApiInfo {
  const { models, pulumi } = editions[0] as Edition;
  return {
    name,
    title,
    href,
    references: [
      ...(models ? [{ label: "Models", href: "models/" }] : []),
      ...(pulumi ? [{ label: "Pulumi", href: "pulumi/" }] : []),
    ],
    editions: editions.map(({ version, href }) => ({ version, href })),
  };
}
