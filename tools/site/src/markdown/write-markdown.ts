import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { escaped, escapedInLink } from "@kindsmith/core/markdown-escapes";
import type { Observer } from "@kindsmith/core/sources/observer";
import { notesAsMarkdown } from "@kindsmith/release/diff/render";
import { type LoadedSite, loadSite } from "../build/load-site";
import type { SiteRequest } from "../build/request";
import { introductionText } from "../content/home";
import { catalogOf, documentedKinds } from "../content/kinds/catalog";
import { notesBetween } from "../content/notes-between";
import { changeSummary } from "../content/releases/versions-table";
import { type Edition, kindHref, notesOf, type Series } from "../content/site";
import type { PackageNote } from "../shared/pages";
import { kindBlocks } from "./kind-file";
import { code, link } from "./text";

/** Paths start with a slash, as the HTML site's routes do. */
type Write = (path: string, title: string, blocks: string[]) => void;

const indexOf = (href: string) => `${href}README.md`;
const fileOf = (href: string) => `${href.slice(0, -1)}.md`;
const linkFrom = (path: string) => (text: string, target: string) =>
  link(
    escapedInLink(text),
    `./${posix.relative(posix.dirname(path), target)}`.replace(/^\.\/\.\./, ".."),
  );

/** Writes the reference and the notes as plain files, and returns their number. */
export async function writeMarkdown(input: SiteRequest, out: string, observer: Observer) {
  const site = await loadSite(input, "/", out, observer);
  let count = 0;
  const write: Write = (path, title, blocks) => {
    const text = [`# ${escaped(title)}`, ...blocks.filter(Boolean)].join("\n\n");
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), `${text}\n`);
    count++;
  };
  const to = linkFrom(indexOf("/"));
  const projects = site.all.map(({ title, href, editions }) => {
    const versions = editions.map((each) => to(each.version, indexOf(each.href))).reverse();
    return `- ${to(title, indexOf(href))}: ${versions.join(", ")}`;
  });
  const introduction = introductionText(site)?.text;
  write(indexOf("/"), site.title, [introduction ?? "", projects.join("\n")]);
  for (const series of site.all) {
    writeProject(series, write);
    for (const edition of series.editions) writeEdition(site, series, edition, write);
  }
  return count;
}

function packageLines(notes: PackageNote[]): string[] {
  return notes.map(({ name, version, state, install }) => {
    const subject = code(name) + (version ? ` ${escaped(version)}` : "");
    return `Package ${subject}, ${escaped(state)}: ${code(install)}`;
  });
}

function writeProject({ title, href, credits, notes, editions }: Series, write: Write): void {
  const to = linkFrom(indexOf(href));
  const sources = credits.map(({ name, url, license }) => {
    const source = url && /^https?:\/\//.test(url) ? link(escapedInLink(name), url) : escaped(name);
    const terms = license ? `, under the licence ${escaped(license)}` : "";
    return `These APIs and their descriptions come from ${source}${terms}.`;
  });
  const versions = editions.map((edition, index) => {
    const previous = editions[index - 1];
    const changes = previous && to(changeSummary(previous, edition), `${edition.href}changes.md`);
    return `- ${to(edition.version, indexOf(edition.href))}${changes ? `: ${changes}` : ""}`;
  });
  const list = versions.reverse().join("\n");
  write(indexOf(href), title, [...sources, ...packageLines(notes), "## Versions", list]);
}

function writeEdition(site: LoadedSite, series: Series, edition: Edition, write: Write): void {
  const { title, href } = edition;
  const packages = packageLines(notesOf(edition));
  for (const kind of documentedKinds(edition)) {
    const path = fileOf(kindHref(edition, kind.type));
    const place = `In ${linkFrom(path)(title, indexOf(href))}. ${packages[0] ?? ""}`.trim();
    write(path, kind.kind, [place, ...kindBlocks(series, edition, kind, site.examples)]);
  }

  const to = linkFrom(indexOf(href));
  const groups = catalogOf(edition).flatMap((group) => {
    const kinds = group.kinds.map(({ label, href, summary, versions }) => {
      const each = versions.map((version) => to(version.label, fileOf(version.href))).join(", ");
      return `- ${to(label, fileOf(href))} (${each})${summary && `: ${escaped(summary)}`}`;
    });
    return [`## ${escaped(group.title)}`, kinds.join("\n")];
  });
  const previous = series.editions[series.editions.indexOf(edition) - 1];
  const changes =
    previous && `${to(`What changed since ${previous.version}`, `${href}changes.md`)}.`;
  write(indexOf(href), title, [...packages, changes ?? "", ...groups]);
  if (!previous) return;
  const notes = notesAsMarkdown(notesBetween(previous, edition)).trim();
  write(`${href}changes.md`, `What changed in ${title}`, [
    `Since ${escaped(previous.version)}.`,
    notes,
  ]);
}
