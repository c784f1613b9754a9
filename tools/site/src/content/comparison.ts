import type { Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { stabilityOf } from "@kindsmith/core/model/versions";
import type { Change } from "@kindsmith/release/diff/change";
import type { Note } from "@kindsmith/release/diff/notes";
import { anchorOf } from "../shared/addresses";
import type { ChangeNote, Comparison, Html, ReachedKind } from "../shared/pages";
import { versionsOfChanges } from "./change-versions";
import type { Manifest } from "./examples/manifests";
import { yamlSnippet } from "./examples/snippets";
import { holdersOf, placeHref, type TreePlace, treePlace } from "./kinds/places";
import { notesBetween } from "./notes-between";
import { type Edition, kindHref } from "./site";
import { renderInline } from "./text/description";
import { wordDiff } from "./text/word-diff";

/** The notes that a release would carry for these two versions, with links into the reference. */
export function comparison(editions: Edition[], from: Edition, to: Edition): Comparison {
  const { caveats, sections } = notesBetween(from, to);
  const cameIn = versionsOfChanges(editions, from, to);
  const reaches = new Map<string, number>();
  const uses = new Map<string, number>();

  const noteOf = ({ text, details, changes }: Note): ChangeNote => {
    const change = changes[0] as Change;
    const place = placeOfChange(from, to, change);
    const holders = place ? holdersOfChange(place.edition, change) : [];
    const reach = JSON.stringify(distinct([...holders, ...changes.flatMap(namedKinds)]));
    if (!reaches.has(reach)) reaches.set(reach, reaches.size);
    const anchor = anchorOfChange(change);
    const count = (uses.get(anchor) ?? 0) + 1;
    uses.set(anchor, count);
    const isInside = holders.length > 0;
    return {
      id: count > 1 ? `${anchor}:${count}` : anchor,
      group: change.group || "core",
      reach: reaches.get(reach) as number,
      inside: isInside ? { path: change.path, field: change.field } : undefined,
      effect: effectOf(change),
      text: renderInline(isInside ? text.replace(/^`[^`]*`:? /, "") : text),
      details: [...details.map(renderInline), rewording(change)].filter(Boolean),
      href: placeHref(place),
      alpha: changes.every((each) => isOnlyFor(["alpha"], each)),
      stable: !changes.every((each) => isOnlyFor(["alpha", "beta"], each)),
      example: exampleIn(changes),
      came: cameIn(changes),
    };
  };
  return {
    version: 1,
    from: from.version,
    to: to.version,
    editions: [from.href, to.href],
    caveats: caveats.map(renderInline),
    sections: sections.map(({ id, title, groups }) => ({
      id,
      title,
      subjects: groups.map(({ title, lead, notes }) => ({
        title,
        lead: lead && renderInline(lead),
        notes: notes.map(noteOf),
      })),
    })),
    reaches: [...reaches.keys()].map((reach) => JSON.parse(reach)),
  };
}

function exampleIn(changes: Change[]): ChangeNote["example"] {
  const { example, exampleOld } = changes.find((each) => each.example) ?? {};
  if (!example) return undefined;
  const old = exampleOld ? yamlSnippet(exampleOld as Manifest) : undefined;
  return { text: yamlSnippet(example as Manifest), old };
}

/** It names the place and the change, so it stays the same when other notes come or go. */
function anchorOfChange({ apiVersion, type, path, change }: Change): string {
  const place = [apiVersion, type, path.replaceAll("[]", "")].filter(Boolean).join(".");
  return `note:${place.replace(/[^\w.-]+/g, "-")}:${change}`;
}

/** Whether a change matters only to those who use API versions of these stabilities. */
function isOnlyFor(stabilities: unknown[], change: Change): boolean {
  const { version, breaking, before, kinds } = change;
  const isSuch = (apiVersion: string) =>
    stabilities.includes(stabilityOf(apiVersion.replace(/.*\//, "")));
  // A promotion breaks only those who used the version that it ends.
  if (change.change === "kind-promoted" && breaking) return isSuch(String(before));
  return isSuch(version) || (kinds.length > 0 && kinds.every((each) => isSuch(each.apiVersion)));
}

function namedKinds({ kinds }: Change): ReachedKind[] {
  return kinds.map(({ kind, apiVersion }) => ({
    kind,
    group: apiVersion.includes("/") ? apiVersion.replace(/\/.*/, "") : "core",
  }));
}

/** Each kind once, whatever its versions. */
function distinct(kinds: ReachedKind[]): ReachedKind[] {
  const versions = groupBy(kinds, ({ group, kind }) => `${group} ${kind}`);
  return [...versions.values()].flatMap((same) => same.slice(0, 1));
}

/** For a change inside a named type, which readers know by its place, the way from each kind. */
function holdersOfChange(edition: Edition, change: Change): ReachedKind[] {
  const type = edition.api.types[change.typeId ?? ""];
  const isAboutName = /^type-(added|removed|renamed)$/.test(change.change);
  if (!type || type.custom || type.name !== change.type || isAboutName) return [];
  const holders = holdersOf(edition, type.id);
  if (holders.some(({ kind }) => kind.type === type.id)) return [];
  return holders.map(({ kind, names, label }) => ({
    kind: kind.kind,
    group: kind.group || "core",
    path: label,
    href: `${kindHref(edition, kind.type)}#${anchorOf(names)}`,
  }));
}

function rewording({ change, before, after }: Change): Html {
  return change === "description-changed" ? wordDiff(`${before ?? ""}`, `${after ?? ""}`) : "";
}

function effectOf({ change }: Change): ChangeNote["effect"] {
  if (/^(group-version|kind|type|field)-added$|^(version-served|kind-promoted)$/.test(change)) {
    return "added";
  }
  return /^(group-version|kind|type|field)-removed$|^version-unserved$/.test(change)
    ? "removed"
    : "changed";
}

function hasPlace({ api }: Edition, { typeId = "", field }: Change): boolean {
  const type = api.types[typeId];
  return !!type && (field === undefined || type.fields.some(({ name }) => name === field));
}

/** The changed field in a tree, of the version that has it. */
export function placeOfChange(from: Edition, to: Edition, change: Change): TreePlace | undefined {
  const edition = [to, from].find((each) => hasPlace(each, change));
  const named = (kind: Kind) => kind.kind === change.type && kind.version === change.version;
  return edition && treePlace(edition, change.typeId ?? "", change.field, named);
}
