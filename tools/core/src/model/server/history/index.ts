import { LIFECYCLES } from "@kindsmith/validate/internal";
import { groupBy } from "../../collections.js";
import { groupOf, splitGroupVersion } from "../../query.js";
import { compareMinors, compareVersionPriority } from "../../versions.js";

/** One API version under which a built-in kind is, or was, served. */
export interface KindVersion {
  apiVersion: string;
  kind: string;
  /** The first minor that serves it. The history starts at 1.15, which stands for earlier too. */
  since: string;
  /** The first minor that no longer serves it. Absent while the newest embedded minor does. */
  removedIn?: string;
}

/** When one version of a built-in kind came and went, and what Kubernetes has announced for it. */
export interface Lifecycle extends Pick<KindVersion, "since" | "removedIn"> {
  /** The first minor that warns of it, which may be yet to come. */
  deprecatedIn?: string;
  /** The minor announced for its removal, while it is still served. Such plans have changed before. */
  removalPlannedIn?: string;
}

const KEYS_BY_KIND = groupBy(Object.keys(LIFECYCLES), (key) => key.split(" ")[1]);

/** Kinds whose job a kind of another name took over. */
const SUCCESSORS = new Map([
  ["PodScheduling", "PodSchedulingContext"],
  ["ResourceClass", "DeviceClass"],
]);

/** The lifecycle of a built-in kind that has, or had, an endpoint. A list shares its item's. */
export function lifecycleOf(apiVersion: string, kind: string): Lifecycle | undefined {
  const lifecycle = LIFECYCLES[`${apiVersion} ${itemOf(kind)}`];
  return lifecycle && { ...lifecycle };
}

/**
 * Every API version of a built-in kind, the given one included, the preferred first. It follows a
 * kind that moved between groups, and a list shares its item's history. It is empty for a kind
 * that Kubernetes never had in the given group, and for one with no endpoint, such as `Scale`.
 */
export function versionsOfKind(apiVersion: string, kind: string): KindVersion[] {
  const versions = allVersions(kind);
  return versions.some((each) => groupOf(each.apiVersion) === groupOf(apiVersion)) ? versions : [];
}

/** When a version of a kind went, and what to use in `minor`. Undefined if `minor` is earlier. */
export function removalOf(
  apiVersion: string,
  kind: string,
  minor: string,
): { removedIn: string; replacement?: { apiVersion: string; kind: string } } | undefined {
  const removedIn = LIFECYCLES[`${apiVersion} ${itemOf(kind)}`]?.removedIn;
  if (!removedIn || compareMinors(minor, removedIn) < 0) return undefined;

  const successor = SUCCESSORS.get(itemOf(kind));
  const successors = successor ? allVersions(kind.replace(itemOf(kind), successor)) : [];
  const served = [...allVersions(kind), ...successors].filter((each) => isServed(each, minor));
  const best = served.find((each) => groupOf(each.apiVersion) === groupOf(apiVersion)) ?? served[0];
  if (!best) return { removedIn };
  return { removedIn, replacement: { apiVersion: best.apiVersion, kind: best.kind } };
}

function allVersions(kind: string): KindVersion[] {
  return (KEYS_BY_KIND.get(itemOf(kind)) ?? [])
    .map((key) => {
      const { since, removedIn } = LIFECYCLES[key] as Lifecycle;
      const [apiVersion = ""] = key.split(" ");
      return { apiVersion, kind, since, ...(removedIn ? { removedIn } : {}) };
    })
    .sort(
      (a, b) =>
        compareVersionPriority(versionOf(a.apiVersion), versionOf(b.apiVersion)) ||
        groupRank(a) - groupRank(b),
    );
}

/** Between equal versions, the core group is preferred, and `extensions`, which all kinds left, is last. */
function groupRank({ apiVersion }: KindVersion): number {
  const group = groupOf(apiVersion);
  if (group === "") return 0;
  return group === "extensions" ? 2 : 1;
}

function isServed({ since, removedIn }: KindVersion, minor: string): boolean {
  return compareMinors(since, minor) <= 0 && !(removedIn && compareMinors(removedIn, minor) <= 0);
}

function itemOf(kind: string): string {
  return kind.replace(/List$/, "");
}

function versionOf(apiVersion: string): string {
  return splitGroupVersion(apiVersion).version;
}
