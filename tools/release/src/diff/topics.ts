// Decides which changes one note tells of, and under which title it stands.
import { counted } from "@kindsmith/core/counted";
import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { canonical } from "./canonical.js";
import type { Change, ChangePlace } from "./change.js";
import { series } from "./wording.js";

/** The same change to the same place, in several versions or kinds. */
export type Topic = [Change, ...Change[]];

/** A kind, a shared type, or several kinds that have a topic in common. */
export interface Subject {
  name: string;
  title: string;
  lead?: string;
  /** Whether its topics differ in their versions, so that each must name its own. */
  namesVersions: boolean;
  topics: Topic[];
}

/** More kinds than these, or kinds of several groups, are listed under the title and not in it. */
const MAX_KINDS_IN_TITLE = 8;

/** What is said of several kinds stands once, under all their names. */
export function subjectsOf(changes: Change[]): Subject[] {
  const topics = [...groupBy(acrossVersions(changes), keyAcrossKinds).values()].map(
    (same) => same.flat() as Topic,
  );
  const owned = topics.map((topic) => ({ topic, ...ownerOf(topic) }));
  return [...groupBy(owned, ({ key }) => key)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const [{ name, shared, list }] = own as [(typeof own)[number]];
      const topics = own.map(({ topic }) => topic);
      if (list) return { name, title: name, lead: list, namesVersions: false, topics };
      const all = topics.flat() as Topic;
      const { group } = all[0];
      const versions = versionsOf(all);
      const mixed = topics.some((topic) => versionsOf(topic) !== versions);
      const where = mixed ? group || "core" : `${group ? `${group}/` : ""}${versions}`;
      const kinds = kindNames(all);
      return {
        name,
        title: titleByKind(all) ?? (name ? `${name} (${where})` : where),
        lead: shared && kinds.length > 0 ? `Part of ${series(kinds, 20)}.` : undefined,
        namesVersions: mixed,
        topics,
      };
    });
}

/** Equal for changes of which the notes would say the same. */
export function wordingOf({ change, message, reason, details, breaks }: Change): string {
  return canonical([change, message, reason, details, breaks]);
}

/** Whether a change is told of the kind itself, and is more than a rewording, which has its own text. */
export function isPlain({ change, type, kinds }: Change): boolean {
  return change !== "description-changed" && kinds.some(({ kind }) => kind === type);
}

function keyAcrossKinds(topic: Topic): unknown {
  if (!topic.every(isPlain)) return topic;
  const paths = [...new Set(topic.flatMap(placesOf).map(({ path }) => path))].sort();
  // A schema that a group repeats is at other paths in each kind.
  const [{ group, field }] = topic;
  return wordingOf(topic[0]) + canonical(paths.length > 1 ? { group, field } : paths);
}

/** Brings together the changes that say the same of one place in several versions of a group. */
function acrossVersions(changes: Change[]): Topic[] {
  const byPlace = new Map<string, Topic>();
  const all: Topic[] = [];
  for (const change of changes) {
    const said = change.group + wordingOf(change);
    const keys = placesOf(change).map((place) => said + placeName(place));
    const known = keys.map((key) => byPlace.get(key)).find(Boolean);
    const topic = known ?? [change];
    if (known) known.push(change);
    else all.push(topic);
    for (const key of keys) byPlace.set(key, topic);
  }
  return all;
}

/** The kinds under which a topic stands, or the named type itself where several kinds share it. */
function ownerOf(topic: Topic): { key: string; name: string; shared?: boolean; list?: string } {
  const [{ type, group }] = topic;
  const owner = (name: string) => ({ name, key: `${group} ${name}` });
  const types = typesOf(topic);
  const groups = [...groupBy(topic, (change) => change.group).values()];
  if (groups.length > 1 || types.length > MAX_KINDS_IN_TITLE) {
    const count = groups.reduce((sum, changes) => sum + typesOf(changes).length, 0);
    const kinds = types.length > MAX_KINDS_IN_TITLE ? counted(count, "kind") : series(types);
    const where = groups.length > 1 ? counted(groups.length, "group") : group || "core";
    const list = [...groupBy(topic, ({ apiVersion }) => apiVersion)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([apiVersion, changes]) => `${series(typesOf(changes), Infinity)} (${apiVersion})`)
      .join("; ");
    return { key: `  ${list}`, name: `${kinds} in ${where}`, list: `${list}.` };
  }
  if (types.length > 1) return owner(series(types));
  // A type may belong to one kind in one version, and to another in the next.
  const [only, other] = kindNames(topic);
  const isOwnKind = ({ kinds, apiVersion }: Change) =>
    kinds.length === 1 && kinds[0]?.apiVersion === apiVersion;
  return only && !other && topic.every(isOwnKind) ? owner(only) : { ...owner(type), shared: true };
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

export function placesOf(change: Change): ChangePlace[] {
  return [change, ...change.alsoAt];
}

export function typesOf(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(placesOf).map(({ type }) => type))].sort();
}

function kindNames(changes: Change[]): string[] {
  return [...new Set(changes.flatMap(({ kinds }) => kinds.map(({ kind }) => kind)))].sort();
}

export function versionsOf(changes: Change[]): string {
  return [...new Set(changes.map(({ version }) => version))].sort().join(", ");
}

export function placeName({ type, path }: ChangePlace): string {
  return path && !path.startsWith("[") ? `${type}.${path}` : type + path;
}
