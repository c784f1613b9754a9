import type { Api, Kind, TypeDef, TypeId } from "@kindsmith/core/model/api";
import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { compact } from "@kindsmith/core/model/compact";
import { apiVersionOf, kindsByType, splitGroupVersion } from "@kindsmith/core/model/query";
import { compareVersionPriority } from "@kindsmith/core/model/versions";
import { canonical } from "./canonical.js";
import {
  type ApiDiff,
  bumpOf,
  type Change,
  type ChangePlace,
  type Finding,
  highestBump,
  type KindName,
} from "./change.js";
import { EvidenceFinder } from "./examples/evidence.js";
import { compareKinds } from "./kinds.js";
import { compareNamedTypes } from "./named-types.js";
import { kindsHolding } from "./reach.js";
import { type Found, SchemaWalk } from "./schema-walk.js";
import { withoutIncidentalKinds } from "./server-behaviour.js";

/** Says what changed from one API to another, and whom each change breaks. */
export function diffApis(old: Api, next: Api): ApiDiff {
  return compareApis(old, next, true);
}

/** @param withExamples whether to look for objects that show the breaks, which takes most of the time */
export function compareApis(before: Api, after: Api, withExamples: boolean): ApiDiff {
  const [old, next] = [
    withoutIncidentalKinds(before, after),
    withoutIncidentalKinds(after, before),
  ];
  const kinds = kindsByType(next);
  const standsAlone = (id: TypeId) => kinds.has(id) || !next.types[id]?.custom;

  const walk = new SchemaWalk(old, next, { standsAlone });
  for (const type of Object.values(next.types)) {
    const before = old.types[type.id];
    if (before && standsAlone(type.id)) walk.compare(before, type);
  }
  const aboutKinds = compareKinds(old, next);
  const promoted = new Set(
    aboutKinds
      .filter(({ finding }) => finding.change === "kind-promoted")
      .map(({ finding, at }) => `${finding.before} ${at.kind}`),
  );
  const aboutTypes = [...walk.found, ...compareNamedTypes(old, next, walk.renamed)].filter(
    (found) => !toldElsewhere(found, kinds.get(found.root.id), promoted),
  );

  const [holdingOld, holdingNext] = [kindsHolding(old), kindsHolding(next)];
  const holding = ({ root }: Found) => (next.types[root.id] ? holdingNext : holdingOld)(root.id);
  let finder: EvidenceFinder | undefined;
  const evidence = ({ breaks }: Finding) => {
    if (withExamples && breaks.includes("writers")) finder ??= new EvidenceFinder(old, next);
    return breaks.includes("writers") ? finder : undefined;
  };
  const changes = [
    ...aboutKinds.map(({ finding, at }) => {
      const { group, version, kind, type } = at;
      const apiVersion = apiVersionOf({ group, version });
      const place = { type: kind ?? "", path: "", typeId: type };
      const change = changeOf(
        finding,
        { group, version },
        [place],
        kind ? [{ apiVersion, kind }] : [],
      );
      return { ...change, ...evidence(finding)?.ofKind(finding, apiVersion, kind) };
    }),
    ...[...groupBy(aboutTypes, repeatKeys(next)).values()].map((repeats) => {
      const [{ finding, root }] = repeats as [Found];
      repeats.sort((a, b) => nearestFirst(a.place, b.place));
      const places = repeats.map(({ place }) => place);
      const change = changeOf(finding, groupVersionOf(root), places, repeats.flatMap(holding));
      const sites = repeats.map((found) => ({ ...found, kinds: holdingOld(found.root.id) }));
      return { ...change, ...evidence(finding)?.ofValue(finding, sites) };
    }),
  ].sort(inReadingOrder);

  return {
    bump: highestBump(changes.map((change) => change.bump)),
    changes,
    caveats: walk.enumless
      ? [`The ${walk.enumless} API lists no enums for built-in types, so those were not compared.`]
      : [],
  };
}

/** A list is deprecated with its items, and a promotion tells what became of the old version. */
function toldElsewhere({ finding, place }: Found, kind: Kind | undefined, promoted: Set<string>) {
  if (!kind || place.path || !finding.change.startsWith("deprecat")) return false;
  const wasPromoted = promoted.has(`${apiVersionOf(kind)} ${kind.kind}`);
  return !!kind.listOf || (finding.change === "deprecated" && wasPromoted);
}

/**
 * A CRD spells out a shared type wherever it is used. The same change to the same field among the
 * same neighbours is taken for one change to one type.
 */
function repeatKeys(next: Api): (found: Found) => unknown {
  // Each list of neighbours gets a number, so that a key's length does not grow with its type.
  const numberOfNames = new Map<string, number>();
  const numberOfType = new Map<TypeDef, number | undefined>();
  const neighboursIn = (holder: TypeDef) => {
    if (!numberOfType.has(holder)) {
      const names = JSON.stringify(holder.fields.map(({ name }) => name));
      if (!numberOfNames.has(names)) numberOfNames.set(names, numberOfNames.size);
      numberOfType.set(holder, numberOfNames.get(names));
    }
    return numberOfType.get(holder);
  };
  return ({ finding, root, place }) => {
    const holder = next.types[place.typeId ?? ""];
    if (!root.custom || !place.field || !holder) return place;
    const inside = /(?:\[\]|\.\*)*$/.exec(place.path)?.[0];
    return canonical([root.module, neighboursIn(holder), place.field, inside, finding]);
  };
}

function groupVersionOf({ module }: TypeDef): { group: string; version: string } {
  const { group, version } = splitGroupVersion(module);
  return { group: group === "core" ? "" : group, version };
}

function changeOf(
  { change, breaks, demand: _demand, ...finding }: Finding,
  groupVersion: { group: string; version: string },
  places: ChangePlace[],
  kinds: KindName[],
): Change {
  const [place, ...alsoAt] = places.map(compact);
  const distinct = new Map(kinds.map((kind) => [`${kind.kind} ${kind.apiVersion}`, kind]));
  return compact({
    change,
    breaking: breaks.length > 0,
    apiVersion: apiVersionOf(groupVersion),
    ...(place as ChangePlace),
    ...finding,
    breaks: [...breaks],
    bump: bumpOf({ change, breaks, ...finding }),
    ...groupVersion,
    kinds: [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, kind]) => kind),
    alsoAt,
  });
}

function nearestFirst(a: ChangePlace, b: ChangePlace): number {
  const depth = ({ path }: ChangePlace) => path.split(".").length;
  return depth(a) - depth(b) || compareText(a.type, b.type) || compareText(a.path, b.path);
}

function inReadingOrder(a: Change, b: Change): number {
  return (
    Number(b.breaking) - Number(a.breaking) ||
    compareText(a.group, b.group) ||
    compareText(a.type, b.type) ||
    compareText(a.path, b.path) ||
    compareVersionPriority(a.version, b.version) ||
    compareText(a.change, b.change) ||
    compareText(a.message, b.message)
  );
}
