import { posix } from "node:path";
import { escaped, escapedInLink } from "@kindsmith/core/markdown-escapes";
import type { Kind } from "@kindsmith/core/model/api";
import type { Change } from "@kindsmith/release/diff/change";
import type { Note } from "@kindsmith/release/diff/notes";
import { notesAsMarkdown } from "@kindsmith/release/diff/render";
import type { LoadedSite } from "../build/load-site";
import { placeOfChange } from "../content/comparison";
import { catalogOf, documentedKinds } from "../content/kinds/catalog";
import { notesBetween } from "../content/notes-between";
import { changeSummary } from "../content/releases/versions-table";
import { type Edition, kindHref, notesOf, type Series } from "../content/site";
import type { PackageNote } from "../shared/pages";
import { KindFile } from "./kind-file";
import { code, link } from "./text";

/** Paths start with the site's base, as the HTML site's routes do. */
export type AddFile = (path: string, text: () => string) => void;

export const indexOf = (href: string) => `${href}README.md`;
export const fileOf = (href: string) => `${href.slice(0, -1)}.md`;

export function pathFrom(file: string, target: string): string {
  return `./${posix.relative(posix.dirname(file), target)}`.replace(/^\.\/\.\./, "..");
}

export const linkFrom = (file: string) => (text: string, target: string) =>
  link(escapedInLink(text), pathFrom(file, target));

export function document(title: string, blocks: string[]): string {
  return `${[`# ${escaped(title)}`, ...blocks.filter(Boolean)].join("\n\n")}\n`;
}

/** Adds a project's reference and its notes, as files that link to each other. */
export function addProjectFiles({ examples }: LoadedSite, series: Series, add: AddFile): void {
  add(indexOf(series.href), () => projectIndex(series));
  for (const [index, edition] of series.editions.entries()) {
    const { title, href } = edition;
    const previous = series.editions[index - 1];
    add(indexOf(href), () => editionIndex(edition, previous));
    if (previous) add(`${href}changes.md`, () => changesFile(series, previous, edition));
    for (const kind of documentedKinds(edition)) {
      const path = fileOf(kindHref(edition, kind.type));
      const [own = ""] = packageLines(notesOf(edition));
      const place = `In ${linkFrom(path)(title, indexOf(href))}. ${own}`.trim();
      add(path, () =>
        document(kind.kind, [place, ...new KindFile(series, edition, kind).blocks(examples)]),
      );
    }
  }
}

function packageLines(notes: PackageNote[]): string[] {
  return notes.map(({ name, version, state, install }) => {
    const subject = code(name) + (version ? ` ${escaped(version)}` : "");
    return `Package ${subject}, ${escaped(state)}${install ? `: ${code(install)}` : "."}`;
  });
}

export function creditLines({ credits }: Series): string[] {
  return credits.map(({ name, url, license }) => {
    const source = url && /^https?:\/\//.test(url) ? link(escapedInLink(name), url) : escaped(name);
    const terms = license ? `, under the licence ${escaped(license)}` : "";
    return `These APIs and their descriptions come from ${source}${terms}.`;
  });
}

function projectIndex(series: Series): string {
  const { title, href, notes, editions } = series;
  const to = linkFrom(indexOf(href));
  const versions = editions.map((edition, index) => {
    const previous = editions[index - 1];
    const changes = previous && to(changeSummary(previous, edition), `${edition.href}changes.md`);
    return `- ${to(edition.version, indexOf(edition.href))}${changes ? `: ${changes}` : ""}`;
  });
  const list = versions.reverse().join("\n");
  return document(title, [...creditLines(series), ...packageLines(notes), "## Versions", list]);
}

function editionIndex(edition: Edition, previous: Edition | undefined): string {
  const { title, href } = edition;
  const to = linkFrom(indexOf(href));
  const groups = catalogOf(edition).flatMap((group) => {
    const kinds = group.kinds.map(({ label, href, summary, versions }) => {
      const each = versions.map((version) => to(version.label, fileOf(version.href))).join(", ");
      return `- ${to(label, fileOf(href))} (${each})${summary && `: ${escaped(summary)}`}`;
    });
    return [`## ${escaped(group.title)}`, kinds.join("\n")];
  });
  const changes =
    previous && `${to(`What changed since ${previous.version}`, `${href}changes.md`)}.`;
  return document(title, [...packageLines(notesOf(edition)), changes ?? "", ...groups]);
}

function changesFile(series: Series, previous: Edition, edition: Edition): string {
  const files = new Map<Kind, KindFile>();
  const withLinks = (line: string, { changes }: Note) => {
    const place = placeOfChange(previous, edition, changes[0] as Change);
    if (!place) return line;
    const file = files.get(place.kind) ?? new KindFile(series, place.edition, place.kind);
    files.set(place.kind, file);
    const anchor = place.names.length > 0 && file.anchorOf(place.names);
    const path = pathFrom(
      `${edition.href}changes.md`,
      fileOf(kindHref(place.edition, place.kind.type)),
    );
    const target = anchor ? `${path}#${anchor}` : path;
    const [field] = /^`[^`]*`/.exec(line) ?? [];
    return field
      ? link(field, target) + line.slice(field.length)
      : `${line} ${link("View", target)}`;
  };
  const notes = notesAsMarkdown(notesBetween(previous, edition), { withLinks }).trim();
  return document(`What changed in ${edition.title}`, [
    `Since ${escaped(previous.version)}.`,
    notes,
  ]);
}
