import { counted } from "@kindsmith/core/counted";
import { compareHref } from "../../shared/addresses";
import type { Html } from "../../shared/pages";
import { notesBetween } from "../notes-between";
import type { Edition, Series } from "../site";
import { escapeHtml, link, table } from "../text/html";

/** How much changed between two versions, in a few words. */
export function changeSummary(from: Edition, to: Edition): string {
  const counts = notesBetween(from, to).sections.map(({ id, groups }) => ({
    id,
    count: groups.flatMap(({ notes }) => notes).length,
  }));
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const breaking = counts.find(({ id }) => id === "breaking")?.count;
  return counted(total, "change") + (breaking ? `, ${breaking} breaking` : "");
}

/** A project's versions, the newest first, each with a link to its changes. */
export function versionsTable({ name, editions }: Series, base: string): Html {
  const rows = editions.map((edition, index) => {
    const previous = editions[index - 1];
    const changes = previous
      ? `${link(`${edition.href}changes/`, changeSummary(previous, edition))} since ${escapeHtml(previous.version)}`
      : "The first version on this site";
    return [link(edition.href, escapeHtml(edition.version)), changes];
  });
  const [first, last] = [editions[0] as Edition, editions.at(-1) as Edition];
  const compare = link(compareHref(base, name, first.version, last.version), "Compare versions");
  return [
    table(["Version", "Changes"], rows.reverse()),
    editions.length > 2 ? `<p>${compare}.</p>` : "",
  ].join("");
}
