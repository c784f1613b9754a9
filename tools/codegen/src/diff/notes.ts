import { compareText, groupBy } from "../ir/query.js";
import { canonical } from "./canonical.js";
import { type ApiDiff, type Change, type ChangePlace, highestBump } from "./change.js";
import { code, counted, sentences, series } from "./wording.js";

/** A diff arranged for people. Its texts mark code with backticks, as a change's message does. */
export interface Notes {
  /** Such as `major: 2 breaking changes and 5 compatible changes.` */
  summary: string;
  caveats: string[];
  /** Those with something in them, breaking changes first. */
  sections: NoteSection[];
}

export interface NoteSection {
  id: "breaking" | "deprecated" | "compatible" | "documentation";
  title: string;
  groups: NoteGroup[];
}

/** The notes on one kind, or on one type that several kinds share. */
export interface NoteGroup {
  title: string;
  /** For a shared type, the kinds that hold it. */
  lead?: string;
  notes: Note[];
}

export interface Note {
  /** The place and what happened there. */
  text: string;
  /** Further lines: whom it breaks and why, other places, what differs in a replacement. */
  details: string[];
  /** The changes that it tells of: one, or the same one in several versions of a group. */
  changes: Change[];
}

const TITLES = {
  breaking: "Breaking changes",
  deprecated: "Deprecations",
  compatible: "Additions and other compatible changes",
  documentation: "Documentation",
} as const;

const MAX_DETAILS = 10;

/** Arranges a diff, or any selection of its changes, as notes. */
export function changeNotes({
  changes,
  caveats = [],
}: Pick<ApiDiff, "changes"> & Partial<ApiDiff>): Notes {
  const bySection = groupBy(changes, sectionOf);
  const sections = (Object.keys(TITLES) as NoteSection["id"][])
    .filter((id) => bySection.has(id))
    .map((id) => ({ id, title: TITLES[id], groups: groupsOf(bySection.get(id) ?? []) }));
  const counts = sections.map(({ id, groups }) =>
    counted(
      groups.reduce((sum, group) => sum + group.notes.length, 0),
      id === "deprecated" ? "deprecation" : `${id} change`,
    ),
  );
  const bump = highestBump(changes.map((change) => change.bump));
  return { summary: `${bump}: ${series(counts) || "no changes"}.`, caveats, sections };
}

function sectionOf({ breaking, change, bump }: Change): NoteSection["id"] {
  if (breaking) return "breaking";
  if (change === "deprecated") return "deprecated";
  return bump === "patch" && !change.startsWith("unserved") ? "documentation" : "compatible";
}

function groupsOf(changes: Change[]): NoteGroup[] {
  const sameButForVersion = (change: Change) => {
    const { group, type, path, message, reason, details, alsoAt } = change;
    return canonical([group, type, path, message, reason, details, alsoAt.map(placeName)]);
  };
  const repeats = [...groupBy(changes, sameButForVersion).values()] as [Change, ...Change[]][];
  return [...groupBy(repeats, ([change]) => canonical(ownerOf(change))).values()]
    .map((members) => {
      const all = members.flat();
      const { name, group, shared } = ownerOf(all[0] as Change);
      const versions = versionsOf(all);
      const mixed = members.some((member) => versionsOf(member) !== versions);
      const where = mixed ? group || "core" : `${group ? `${group}/` : ""}${versions}`;
      const kinds = [...new Set(all.flatMap(({ kinds }) => kinds.map(({ kind }) => kind)))].sort();
      return {
        order: `${group} ${name}`,
        title: name ? `${name} (${where})` : where,
        ...(shared && kinds.length > 0 ? { lead: `Part of ${series(kinds, 20)}.` } : {}),
        notes: members.map((member) => noteOf(member, name, mixed)),
      };
    })
    .sort((a, b) => compareText(a.order, b.order))
    .map(({ order: _order, ...group }) => group);
}

/** The kind under which a change stands, or the type itself where it has not just one. */
function ownerOf({ kinds, type, group, apiVersion, alsoAt }: Change) {
  const names = [...new Set(kinds.map(({ kind }) => kind))];
  if (alsoAt.length > 0 && names.length > 1) return { name: series(names), group, shared: false };
  const [only, other] = kinds;
  if (only?.apiVersion === apiVersion && !other) return { name: only.kind, group, shared: false };
  return { name: type, group, shared: !!other || only?.kind !== type };
}

function versionsOf(changes: Change[]): string {
  return [...new Set(changes.map(({ version }) => version))].sort().join(", ");
}

function noteOf(changes: [Change, ...Change[]], owner: string, namesVersions: boolean): Note {
  const [change] = changes;
  const places = [change, ...change.alsoAt];
  const severalKinds = places.some(({ type }) => type !== change.type);
  // A path that all the kinds in the title share needs no kind before it.
  const paths = [...groupBy(places, ({ path }) => path).values()].flatMap((same) => {
    const inAll = severalKinds ? same.length === change.kinds.length : change.type === owner;
    return inAll ? [(same[0] as ChangePlace).path] : same.map(placeName);
  });
  const [first, ...others] = paths.map((path) => path && code(path));
  const subject = sentences(first, namesVersions && `(${versionsOf(changes)})`);
  const details = change.details ?? [];
  const hidden = details.length - MAX_DETAILS;
  return {
    text: sentences(subject && `${first ? subject : versionsOf(changes)}:`, change.message),
    details: [
      change.breaking && `Breaks ${series(change.breaks)}. ${change.reason}`,
      change.change === "storage-version-changed" && change.reason,
      others.length > 0 && `Also at ${series(others, 3)}.`,
      ...details.slice(0, hidden > 1 ? MAX_DETAILS : undefined),
      hidden > 1 && `And ${hidden} more differences.`,
    ].filter((line) => line !== false),
    changes,
  };
}

function placeName({ type, path }: ChangePlace): string {
  return path && !path.startsWith("[") ? `${type}.${path}` : type + path;
}
