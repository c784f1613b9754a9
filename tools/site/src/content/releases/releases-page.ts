import { compareText } from "@kindsmith/core/model/collections";
import type { ArticlePage, Html } from "../../shared/pages";
import type { Edition, Series } from "../site";
import { escapeHtml, link } from "../text/html";
import { MarkdownDocument } from "../text/markdown";
import type { PackageHistory, PackageRelease } from "./package-history";
import { anchorPrefixOf, heldVersions } from "./package-note";
import { versionsTable } from "./versions-table";

/** Each project's versions, then each package's changelog after its next release. */
export function releasesPage(all: Series[], packages: PackageHistory[], base: string): ArticlePage {
  const projects = all.map((series) => {
    const id = `project:${series.name}`;
    const heading = `<h2 id="${escapeHtml(id)}">${link(series.href, escapeHtml(series.title))}</h2>`;
    return { label: series.title, href: `#${id}`, html: heading + versionsTable(series, base) };
  });
  const changelogs = packages
    .toSorted((a, b) => compareText(a.name, b.name))
    .map((history) => changelogOf(history, seriesOf(history, all)));
  const parts = [...projects, ...changelogs];
  return {
    title: "Releases",
    body: `<h1>Releases</h1>${parts.map(({ html }) => html).join("")}`,
    contents: parts.map(({ label, href }) => ({ label, href })),
  };
}

/** A generated package that no project claims can only hold Kubernetes' minors. */
function seriesOf(history: PackageHistory, all: Series[]): Series | undefined {
  const own = all.find(({ packages }) => packages.some((each) => each.history === history));
  return own ?? (history.generated ? all.find(({ embedded }) => embedded) : undefined);
}

/** The versions of its project that each release of a package brought. */
export function broughtBy(history: PackageHistory, series: Series | undefined) {
  const editions = series?.editions ?? [];
  const versions = editions.map(({ version }) => version);
  return new Map<PackageRelease, Edition[]>(
    heldVersions(history, versions).map(({ release, before, held }) => [
      release,
      editions.slice(before < 0 ? Math.max(held, 0) : before + 1, held + 1),
    ]),
  );
}

function changelogOf(history: PackageHistory, series: Series | undefined) {
  const { name, next, releases } = history;
  const brought = broughtBy(history, series);
  const entry = (heading: string, release: PackageRelease, lead: string[] = []) => {
    const links = (brought.get(release) ?? []).map(
      ({ title, href }) =>
        `[What changed in ${title.replace(/[^\w .-]/g, "\\$&")}](${href}changes/).`,
    );
    return [`## ${heading}`, [...lead, ...links].join(" "), release.notes];
  };
  const text = [
    `# ${name.replaceAll("_", "\\_")}`,
    ...(next ? entry("Next release", next, [`It will be version **${next.version}**.`]) : []),
    ...releases.flatMap((release) => entry(release.version, release)),
    ...(releases.length > 0 ? [] : [withoutChangelog(history)]),
  ].join("\n\n");

  const document = new MarkdownDocument(text, anchorPrefixOf(name));
  const pages = new Set(series?.editions.map(({ href }) => `${href}changes/`));
  const html: Html = document.render(
    (target, sort) =>
      sort === "link" && (/^https?:/.test(target) || pages.has(target)) ? target : undefined,
    1,
  );
  return { label: name, href: document.headings[0]?.href ?? "", html };
}

function withoutChangelog({ released }: PackageHistory): string {
  return released ? `Version ${released} has no changelog.` : "No version has been released yet.";
}
