import { counted } from "@kindsmith/core/counted";
import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { canonical } from "./canonical.js";
import { type ApiDiff, type Change, type ChangePlace, highestBump } from "./change.js";
import { code, sentences, series } from "./wording.js";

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

/** Changes of which a reader would ask why they are not breaking. */
const SURPRISING = new Set([
  "storage-version-changed",
  "rule-added",
  "rule-changed",
  "bound-tightened",
  "field-required",
  "field-optional",
  "enum-added",
  "enum-removed",
]);

type Repeats = [Change, ...Change[]];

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
  const topics = acrossVersions(changes).map((members) => ({ members, ...ownerOf(members) }));
  return [...groupBy(topics, ({ members, name }) => `${members[0].group} ${name}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const [{ name, shared, members }] = own as [(typeof own)[number]];
      const { group } = members[0];
      const all = own.flatMap((topic) => topic.members);
      const versions = versionsOf(all);
      const mixed = own.some((topic) => versionsOf(topic.members) !== versions);
      const where = mixed ? group || "core" : `${group ? `${group}/` : ""}${versions}`;
      const kinds = kindNames(all);
      return {
        title: titleByKind(all) ?? (name ? `${name} (${where})` : where),
        ...(shared && kinds.length > 0 ? { lead: `Part of ${series(kinds, 20)}.` } : {}),
        notes: own.map((topic) => noteOf(topic.members, name, mixed)),
      };
    });
}

/** For kinds that share their notes and not their versions, a title that gives each its own. */
function titleByKind(changes: Change[]): string | undefined {
  const placed = changes.flatMap((change) =>
    placesOf(change).map(({ type }) => ({ type, change })),
  );
  const kinds = [...groupBy(placed, ({ type }) => type)]
    .filter(([type]) => changes.some(({ kinds }) => kinds.some(({ kind }) => kind === type)))
    .map(([type, own]) => ({ type, versions: versionsOf(own.map(({ change }) => change)) }))
    .sort((a, b) => compareText(a.type, b.type));
  if (new Set(kinds.map(({ versions }) => versions)).size < 2) return undefined;
  const names = kinds.map(({ type, versions }) => `${type} (${versions})`);
  return `${series(names)} in ${changes[0]?.group || "core"}`;
}

/** Brings together the changes that say the same of one place in several versions of a group. */
function acrossVersions(changes: Change[]): Repeats[] {
  const byPlace = new Map<string, Repeats>();
  const all: Repeats[] = [];
  for (const change of changes) {
    const said = canonical([change.group, change.message, change.reason, change.details]);
    const keys = placesOf(change).map((place) => said + placeName(place));
    const known = keys.map((key) => byPlace.get(key)).find(Boolean);
    const repeats = known ?? [change];
    if (known) known.push(change);
    else all.push(repeats);
    for (const key of keys) byPlace.set(key, repeats);
  }
  return all;
}

/** The kinds under which a note stands, or the named type itself where several kinds share it. */
function ownerOf(changes: Repeats): { name: string; shared: boolean } {
  const [{ type }] = changes;
  const types = [...new Set(changes.flatMap(placesOf).map((place) => place.type))].sort();
  if (types.length > 1) return { name: series(types), shared: false };
  // A type may belong to one kind in one version, and to another in the next.
  const [only, other] = kindNames(changes);
  const isOwnKind = ({ kinds, apiVersion }: Change) =>
    kinds.length === 1 && kinds[0]?.apiVersion === apiVersion;
  if (only && !other && changes.every(isOwnKind)) return { name: only, shared: false };
  return { name: type, shared: true };
}

function noteOf(changes: Repeats, owner: string, namesVersions: boolean): Note {
  const [change] = changes;
  const places = [...new Map(changes.flatMap(placesOf).map((p) => [placeName(p), p])).values()];
  const typeCount = new Set(places.map(({ type }) => type)).size;
  // A path that all the kinds in the title share needs no kind before it.
  const paths = [...groupBy(places, ({ path }) => path)].flatMap(([path, same]) => {
    const inAll = typeCount > 1 ? same.length === typeCount : change.type === owner;
    return inAll ? [path] : same.map(placeName);
  });
  const [first, ...others] = paths.map((path) => path && code(path));
  const versions = namesVersions && (first ? `(${versionsOf(changes)})` : versionsOf(changes));
  const subject = sentences(first, versions);
  return {
    text: sentences(subject && `${subject}:`, change.message),
    details: [
      change.breaking && `Breaks ${series(change.breaks)}. ${change.reason}`,
      !change.breaking && SURPRISING.has(change.change) && change.reason,
      others.length > 0 && `Also at ${series(others, 3)}.`,
      ...detailsOf(change),
    ].filter((line) => line !== false),
    changes,
  };
}

function detailsOf({ details = [], replacement }: Change): string[] {
  const lines = details.map((line) => (replacement ? `When you move: ${line}` : line));
  const hidden = lines.length - MAX_DETAILS;
  if (hidden < 2) return lines;
  return [...lines.slice(0, MAX_DETAILS), `The JSON format lists ${hidden} more differences.`];
}

function placesOf(change: Change): ChangePlace[] {
  return [change, ...change.alsoAt];
}

function kindNames(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(({ kinds }) => kinds.map(({ kind }) => kind)))].sort();
}

function versionsOf(changes: Change[]): string {
  return [...new Set(changes.map(({ version }) => version))].sort().join(", ");
}

function placeName({ type, path }: ChangePlace): string {
  return path && !path.startsWith("[") ? `${type}.${path}` : type + path;
}
