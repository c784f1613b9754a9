import { escaped, escapedInLink } from "@kindsmith/core/markdown-escapes";
import type { LoadedSite } from "../build/load-site";
import { catalogOf } from "../content/kinds/catalog";
import type { ManualPage } from "../content/manual";
import type { Edition } from "../content/site";
import { document, fileOf, indexOf } from "./project-files";
import { link } from "./text";

/** The list that llmstxt.org describes: the Markdown of each project's newest version. */
export function llmsText({ title, settings, all }: LoadedSite, manual: ManualPage[]): string {
  const entry = (label: string, href: string, summary?: string) =>
    `- ${link(escapedInLink(label), (settings.url ?? "") + href)}${summary ? `: ${escaped(summary)}` : ""}`;
  const projects = all.flatMap(({ href, editions }) => {
    const newest = editions.at(-1) as Edition;
    const kinds = catalogOf(newest)
      .flatMap((group) => group.kinds)
      .map(({ label, group, href, summary }) =>
        entry(`${label} (${group})`, fileOf(href), summary),
      );
    const versions = entry("All versions, and what changed in each", indexOf(href));
    return [`## ${escaped(newest.title)}`, [...kinds, versions].join("\n")];
  });
  const pages = manual.map(({ articles, href }) => entry(articles[0]?.label ?? href, href));
  const summary = `> ${escaped(settings.tagline ?? "Every kind and field, as Markdown.")}`;
  return document(title, [
    summary,
    ...projects,
    ...(pages[0] ? ["## Manual", pages.join("\n")] : []),
  ]);
}
