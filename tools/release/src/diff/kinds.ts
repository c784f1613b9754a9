import type { Api, Kind, UnservedKind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { compareVersionPriority, stabilityLevel } from "@kindsmith/core/model/versions";
import { without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE } from "./change.js";
import { compareResources } from "./resources.js";
import { SchemaWalk } from "./schema-walk.js";
import { code, firstSentence, sentences, series } from "./wording.js";

export interface KindFinding {
  finding: Finding;
  /** Without a `kind`, the finding is about the whole group version. */
  at: { group: string; version: string; kind?: string; type?: string };
}

/** The versions of one kind in one API, the preferred first. */
interface Versions {
  api: Api;
  served: Kind[];
  unserved: UnservedKind[];
}

const ADDITIVE = "Nothing that exists changes.";
const NOT_SERVED = "Requests for this version fail, and its types are gone.";

const versionOf = ({ version }: { version: string }) => version;
const levelOf = ({ version }: Kind) => stabilityLevel(version);

/** Compares which kinds are served, in which versions and how. */
export function compareKinds(old: Api, next: Api): KindFinding[] {
  const [before, after] = [versionsByKind(old, next), versionsByKind(next, old)];
  const none = (api: Api): Versions => ({ api, served: [], unserved: [] });
  const findings = [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    compareVersions(before.get(key) ?? none(old), after.get(key) ?? none(next)),
  );
  return [...findings, ...compareGroupVersions(old, next, findings)];
}

/** A list comes and goes with its items, so it counts only where they stay. */
function versionsByKind(api: Api, other: Api): Map<string, Versions> {
  const keyOf = ({ group, kind }: UnservedKind) => `${group} ${kind}`;
  const preferred = <T extends UnservedKind>(kinds: T[] = []) =>
    kinds.toSorted((a, b) => compareVersionPriority(a.version, b.version));
  const counted = api.kinds.filter(({ listOf }) => !listOf || other.types[listOf]);
  const [served, unserved] = [groupBy(counted, keyOf), groupBy(api.unserved, keyOf)];
  return new Map(
    [...served.keys(), ...unserved.keys()].map((key) => [
      key,
      { api, served: preferred(served.get(key)), unserved: preferred(unserved.get(key)) },
    ]),
  );
}

function compareVersions(old: Versions, next: Versions): KindFinding[] {
  const findings: KindFinding[] = [];
  const added = without(next.served, old.served, versionOf);
  const removed = without(old.served, next.served, versionOf);
  const [from, to] = [old.served[0], next.served[0]];
  const promoted = from && to && levelOf(from) > 0 && levelOf(to) > levelOf(from);
  const [storedBefore, stored] = [storageOf(old), storageOf(next)];
  const storageMoved = storedBefore && stored && storedBefore.version !== stored.version;

  if (promoted) {
    const finding = promotion(old, next, from, to);
    if (storageMoved) finding.message += ` The storage version is now ${code(stored.version)}.`;
    findings.push({ at: to, finding });
  } else if (storageMoved) {
    findings.push({ at: stored, finding: storageChange(storedBefore.version, stored.version) });
  }
  for (const at of added) {
    if (!promoted || at !== to) findings.push({ at, finding: addition(at, old, next) });
  }
  for (const at of removed) {
    if (!promoted || at !== from) findings.push({ at, finding: removal(at, old, next) });
  }
  for (const at of next.served) {
    const before = old.served.find((kind) => kind.version === at.version);
    const changes = before ? compareResources(before, at, typeOf(old.api, before.type)) : [];
    findings.push(...changes.map((finding) => ({ at, finding })));
  }
  for (const [side, other, change, message] of [
    [next, old, "unserved-version-added", "Declared, but not served."],
    [old, next, "unserved-version-removed", "No longer declared; it was not served."],
  ] as const) {
    for (const at of without(side.unserved, [...other.served, ...other.unserved], versionOf)) {
      const reason = "No client can use this version.";
      findings.push({ at, finding: { change, breaks: NO_ONE, message, reason } });
    }
  }
  return findings;
}

function storageOf({ served, unserved }: Versions): UnservedKind | undefined {
  return [...served, ...unserved].find((kind) => kind.storage);
}

function storageChange(before: string, after: string): Finding {
  return {
    change: "storage-version-changed",
    breaks: NO_ONE,
    message: `The storage version changed from ${code(before)} to ${code(after)}.`,
    reason: "Clients see no difference, but stored objects need migrating before the old one goes.",
    before,
    after,
  };
}

function promotion(old: Versions, next: Versions, from: Kind, to: Kind): Finding {
  const kept = next.served.find((kind) => kind.version === from.version);
  const fate = kept
    ? `is still served${kept.deprecated ? ", but deprecated" : ""}`
    : "is no longer served";
  return {
    change: "kind-promoted",
    breaks: kept ? NO_ONE : EVERYONE,
    message: `Promoted from ${code(from.version)} to ${code(to.version)}; ${code(from.version)} ${fate}.`,
    reason: kept ? ADDITIVE : "Requests for the old version fail, and its types are gone.",
    replacement: apiVersionOf(to),
    details: differences(old.api, next.api, from, to),
    before: apiVersionOf(from),
    after: apiVersionOf(to),
  };
}

function addition(kind: Kind, old: Versions, next: Versions): Finding {
  const common = { breaks: NO_ONE, reason: ADDITIVE };
  if (old.unserved.some(({ version }) => version === kind.version)) {
    return { change: "version-served", message: "Now served.", ...common };
  }
  const message =
    old.served.length > 0
      ? "New version of this kind."
      : sentences("New kind.", firstSentence(typeOf(next.api, kind.type).description));
  return { change: "kind-added", message, ...common };
}

function removal(kind: Kind, old: Versions, next: Versions): Finding {
  const declared = next.unserved.some(({ version }) => version === kind.version);
  const successor = next.served.find(({ deprecated }) => !deprecated) ?? next.served[0];
  const replacement = successor && apiVersionOf(successor);
  const what = declared ? "No longer served" : "Removed";
  return {
    change: declared ? "version-unserved" : "kind-removed",
    breaks: EVERYONE,
    message: replacement ? `${what}; use ${code(replacement)}.` : `${what}.`,
    reason: NOT_SERVED,
    replacement,
    details: successor && differences(old.api, next.api, kind, successor),
  };
}

/** What would break an object, or its reader, that only had its `apiVersion` changed. */
function differences(old: Api, next: Api, from: Kind, to: Kind): string[] | undefined {
  const walk = new SchemaWalk(old, next, { standsAlone: () => true, acrossVersions: true });
  walk.compare(typeOf(old, from.type), typeOf(next, to.type));
  const lines = [
    ...compareResources(from, to, typeOf(old, from.type)).map((finding) => ({
      finding,
      place: { path: "" },
    })),
    ...walk.found,
  ]
    .filter(({ finding }) => finding.breaks.length > 0)
    .sort((a, b) => urgency(b.finding) - urgency(a.finding))
    .map(({ finding, place }) => sentences(place.path && `${code(place.path)}:`, finding.message));
  return lines.length > 0 ? lines : undefined;
}

/** Fields that are gone come first, then what else writers must mend. */
function urgency({ breaks, change }: Finding): number {
  return breaks.length + Number(breaks.includes("writers")) + Number(change.startsWith("field-"));
}

/** A group version that only a promotion added or emptied is told of by that promotion. */
function compareGroupVersions(old: Api, next: Api, findings: KindFinding[]): KindFinding[] {
  const [before, after] = [groupBy(old.kinds, apiVersionOf), groupBy(next.kinds, apiVersionOf)];
  const told = (name: string, own: Map<string, Kind[]>, other: Map<string, Kind[]>) => {
    const kinds = findings.filter(({ finding }) => finding.change === name).map(({ at }) => at);
    return [...groupBy(kinds, apiVersionOf)]
      .filter(([apiVersion]) => !other.has(apiVersion))
      .map(([apiVersion]) => {
        const members = own.get(apiVersion) ?? [];
        const { group, version } = members[0] as Kind;
        const names = members.filter(({ listOf }) => !listOf).map(({ kind }) => code(kind));
        return { at: { group, version }, names: series(names) };
      });
  };
  return [
    ...told("kind-added", after, before).map(({ at, names }): KindFinding => {
      const message = `New group version, with ${names}.`;
      const finding = { breaks: NO_ONE, message, reason: ADDITIVE };
      return { at, finding: { change: "group-version-added", ...finding } };
    }),
    ...told("kind-removed", before, after).map(({ at, names }): KindFinding => {
      const message = `Group version removed, with ${names}.`;
      const finding = { breaks: EVERYONE, message, reason: NOT_SERVED };
      return { at, finding: { change: "group-version-removed", ...finding } };
    }),
  ];
}
