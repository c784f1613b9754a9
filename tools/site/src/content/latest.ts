import type { LoadedSite } from "../build/load-site";
import type { Edition, Series } from "./site";
import type { SiteContent } from "./site-content";
import { escapeHtml } from "./text/html";

function latestHref({ embedded, href }: Series, base: string): string {
  return `${embedded ? base : href}latest/`;
}

/** The address that one under `latest` stands for. Any other stays as it is. */
export function withoutLatest(href: string, { all, base }: LoadedSite): string {
  const series = all.find((each) => href.startsWith(latestHref(each, base)));
  if (!series || series.editions.some((each) => href.startsWith(each.href))) return href;
  return (series.editions.at(-1) as Edition).href + href.slice(latestHref(series, base).length);
}

/** Gives each page of a project's newest version an address that lasts. It leads on to the page. */
export function addLatest(series: Series, base: string, content: SiteContent): void {
  const newest = (series.editions.at(-1) as Edition).href;
  for (const href of content.pages.keys()) {
    const alias = latestHref(series, base) + href.slice(newest.length);
    if (href.startsWith(newest) && !content.pages.has(alias)) {
      content.file(`${alias}index.html`, () => redirection(escapeHtml(href)));
    }
  }
}

/** A static host cannot redirect, and only a script can keep the query and the anchor. */
function redirection(href: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>The latest version</title>
<link rel="icon" href="data:,">
<link rel="canonical" href="${href}">
<noscript><meta http-equiv="refresh" content="0; url=${href}"></noscript>
<a href="${href}">The latest version</a>
<script>location.replace(document.links[0].href + location.search + location.hash)</script>
</html>
`;
}
