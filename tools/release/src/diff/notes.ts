import { counted } from "@kindsmith/core/counted";
import { groupBy } from "@kindsmith/core/model/collections";
import { compact } from "@kindsmith/core/model/compact";
import { type ApiDiff, type Change, highestBump } from "./change.js";
import {
  isPlain,
  placeName,
  placesOf,
  type Subject,
  subjectsOf,
  type Topic,
  typesOf,
  versionsOf,
  wordingOf,
} from "./topics.js";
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

/** The notes on one kind, on a type that several kinds share, or on kinds that changed alike. */
export interface NoteGroup {
  title: string;
  /** The kinds that hold a shared type, or that the title only counts. */
  lead?: string;
  notes: Note[];
}

export interface Note {
  /** The place and what happened there. */
  text: string;
  /** Further lines: whom it breaks and why, other places, what differs in a replacement. */
  details: string[];
  /** The changes that it tells of: one, or the same one in several versions, kinds or fields. */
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
  "pattern-added",
  "pattern-changed",
  "storage-version-changed",
  "conversion-changed",
  "rule-added",
  "rule-changed",
  "bound-tightened",
  "field-required",
  "field-optional",
  "enum-added",
  "enum-removed",
  "enum-value-added",
]);

const BEYOND_OBJECTS =
  /^(group-version|kind|version|scope|plural|capability|scale|conversion|type-re)/;

/** Arranges a diff, or any selection of its changes, as notes. */
export function changeNotes({
  changes,
  caveats = [],
}: Pick<ApiDiff, "changes"> & Partial<ApiDiff>): Notes {
  const bySection = groupBy(withoutSummaries(changes), sectionOf);
  const parts = (Object.keys(TITLES) as NoteSection["id"][])
    .filter((id) => bySection.has(id))
    .map((id) => ({ id, subjects: subjectsOf(bySection.get(id) ?? []) }));
  const sections = parts.map(({ id, subjects }) => ({
    id,
    title: TITLES[id],
    groups: subjects.map(groupOf),
  }));
  const counts = parts.map(({ id, subjects }) =>
    counted(
      subjects.reduce((sum, { topics }) => sum + topics.length, 0),
      id === "deprecated" ? "deprecation" : `${id} change`,
    ),
  );
  const bump = highestBump(changes.map((change) => change.bump));
  return { summary: `${bump}: ${series(counts) || "no changes"}.`, caveats, sections };
}

/** That a group version came or went is no news beside the same of its kinds. */
function withoutSummaries(changes: Change[]): Change[] {
  const keyOf = ({ change, apiVersion, bump }: Change) =>
    `${change.replace("group-version", "kind")} ${apiVersion} ${bump}`;
  const told = new Set(changes.filter(({ change }) => change.startsWith("kind-")).map(keyOf));
  return changes.filter((each) => !each.change.startsWith("group-") || !told.has(keyOf(each)));
}

function sectionOf({ breaking, change, bump }: Change): NoteSection["id"] {
  if (breaking || bump === "major") return "breaking";
  if (change === "deprecated") return "deprecated";
  return bump === "patch" && !change.startsWith("unserved") ? "documentation" : "compatible";
}

function groupOf(subject: Subject): NoteGroup {
  const { title, lead, topics } = subject;
  const alike = groupBy(topics, (topic) =>
    topic.every(isPlain) && topic[0].path ? wordingOf(topic[0]) + versionsOf(topic) : topic,
  );
  return compact({ title, lead, notes: [...alike.values()].map((same) => noteOf(same, subject)) });
}

/** @param topics those that say the same, each of another field */
function noteOf(topics: Topic[], subject: Subject): Note {
  const changes = topics.flat() as Topic;
  const [change] = changes;
  const shown = changes.find(({ example }) => example) ?? change;
  const paths = topics.map((topic) => pathsOf(topic, subject.name));
  const fields = series(
    paths.flatMap(([first]) => first || []),
    Infinity,
  );
  const others = paths.flatMap((each) => each.slice(1));
  const versions =
    subject.namesVersions && (fields ? `(${versionsOf(changes)})` : versionsOf(changes));
  const place = sentences(fields, versions);
  return {
    text: sentences(place && `${place}:`, change.message),
    details: [
      change.breaking && `${harmOf(shown)} ${change.reason}`,
      !!shown.exampleExcerpt && `Example: ${shown.exampleExcerpt}`,
      !change.breaking && SURPRISING.has(change.change) && change.reason,
      others.length > 0 && `Also at ${series(others, 3)}.`,
      ...detailsOf(change),
    ].filter((line) => line !== false),
    changes,
  };
}

/** The places of a topic as code, the nearest first. */
function pathsOf(topic: Topic, owner: string): string[] {
  const places = [...new Map(topic.flatMap(placesOf).map((p) => [placeName(p), p])).values()];
  const typeCount = typesOf(topic).length;
  // A path that all the kinds in the title share needs no kind before it.
  return [...groupBy(places, ({ path }) => path)]
    .flatMap(([path, same]) => {
      const inAll =
        typeCount > 1 ? same.length === typeCount : isPlain(topic[0]) || topic[0].type === owner;
      return inAll ? [path] : same.map(placeName);
    })
    .map((path) => path && code(path));
}

/** Writers are sure to break if an example shows it, or if the change is not about objects. */
function harmOf({ breaks, change, example }: Change): string {
  const isSure = example || !breaks.includes("writers") || BEYOND_OBJECTS.test(change);
  if (isSure) return `Breaks ${series(breaks)}.`;
  return breaks.length > 1 ? "Breaks readers, and may break writers." : "It may break writers.";
}

function detailsOf({ details = [], replacement }: Change): string[] {
  const lines = details.map((line) => (replacement ? `When you move: ${line}` : line));
  const hidden = lines.length - MAX_DETAILS;
  if (hidden < 2) return lines;
  return [...lines.slice(0, MAX_DETAILS), `The JSON format lists ${hidden} more differences.`];
}
