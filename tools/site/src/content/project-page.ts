import { counted } from "@kindsmith/core/counted";
import type { ArticlePage, Html } from "../shared/pages";
import { catalogOf } from "./kinds/catalog";
import { versionsTable } from "./releases/versions-table";
import { type Edition, isLarge, type Series } from "./site";
import { escapeHtml, link } from "./text/html";

const TOO_LARGE =
  "<p>An API of this size has no pages for its modules. Each kind's page has all its fields, and an example in each language.</p>";

/** A project's own page: where it comes from, its packages, its versions and its kinds. */
export function projectPage(series: Series, base: string): ArticlePage {
  const newest = series.editions.at(-1) as Edition;
  const groups = catalogOf(newest);
  const kinds = groups.map(({ title, kinds }) => {
    const links = kinds.map(({ label, href }) => link(href, escapeHtml(label)));
    return `<li><code>${escapeHtml(title)}</code>: ${links.join(", ")}</li>`;
  });
  const count = counted(groups.flatMap((group) => group.kinds).length, "kind");
  return {
    title: series.title,
    project: series.name,
    packages: series.notes,
    body: [
      ...series.credits.map(creditOf),
      '<h2 id="versions">Versions</h2>',
      versionsTable(series, base),
      '<h2 id="kinds">Kinds</h2>',
      `<p>${link(newest.href, escapeHtml(newest.title))} has ${count}.</p>`,
      series.editions.some(({ api }) => isLarge(api)) ? TOO_LARGE : "",
      `<ul>${kinds.join("")}</ul>`,
    ].join(""),
    contents: [],
  };
}

function creditOf({ name, url, license }: Series["credits"][number]): Html {
  const source = url && /^https?:\/\//.test(url) ? link(url, escapeHtml(name)) : escapeHtml(name);
  const terms = license ? `, under the licence ${escapeHtml(license)}` : "";
  return `<p>These APIs and their descriptions come from ${source}${terms}.</p>`;
}
