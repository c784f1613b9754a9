import type { Api } from "@kindsmith/core/model/api";
import { apiVersionOf, groupOf, splitGroupVersion } from "@kindsmith/core/model/query";
import { compareVersionPriority } from "@kindsmith/core/model/versions";
import { projectsWith, type UsedKind } from "@kindsmith/core/sources/catalog/catalog";
import { versionsOf } from "@kindsmith/core/sources/catalog/newest";
import { readParts } from "@kindsmith/core/sources/load";
import type { Lock } from "@kindsmith/core/sources/lock/lock";
import { openSource } from "@kindsmith/core/sources/open";
import { newestOf, type OpenContext } from "@kindsmith/core/sources/opened";
import { validatorOf } from "@kindsmith/manifests/check-object";

export interface Release {
  catalog: string;
  version: string;
  api: Api;
  served: UsedKind[];
  /** Has this release's pin, and none of the others that were looked at. */
  lock: Lock;
}

export const serves = ({ served }: Release, { apiVersion, kind }: UsedKind) =>
  served.some((each) => each.apiVersion === apiVersion && each.kind === kind);

/** Whether one is the same kind as the other, at a later API version. */
function supersedes(a: UsedKind, b: UsedKind): boolean {
  const versionIn = ({ apiVersion }: UsedKind) => splitGroupVersion(apiVersion).version;
  const isSame = a.kind === b.kind && groupOf(a.apiVersion) === groupOf(b.apiVersion);
  return isSame && compareVersionPriority(versionIn(a), versionIn(b)) < 0;
}

async function readRelease(
  catalog: string,
  version: string,
  context: OpenContext,
): Promise<Release> {
  const { parts } = newestOf(await openSource({ catalog, version }, context));
  const api = await readParts(parts, { ...context, checkCrds: false });
  const served = api.kinds.map((each) => ({ apiVersion: apiVersionOf(each), kind: each.kind }));
  return { catalog, version, api, served, lock: context.lock };
}

/**
 * The release that serves most of the kinds and then most of their fields, of this project or else of
 * one that defines them too, as a fork or Gateway API's experimental channel does.
 *
 * @param newContext gives each release that is looked at a lock of its own
 */
export async function fittingRelease(
  catalog: string,
  kinds: UsedKind[],
  newContext: () => OpenContext,
): Promise<Release> {
  // An old version beside a later one is a file that was forgotten, and says nothing of the cluster.
  const used = kinds.filter((kind) => !kinds.some((other) => supersedes(other, kind)));
  const others = projectsWith(kinds[0] as UsedKind).filter(
    (name) => name !== catalog && used.every((kind) => projectsWith(kind).includes(name)),
  );
  let best = await lastToServe(catalog, used, newContext);
  for (const name of others) {
    const lacking = await fieldsLacking(best, used);
    if (lacking === 0 && countServed(best, used) === used.length) break;
    const other = await lastToServe(name, used, newContext);
    const gain =
      countServed(other, used) - countServed(best, used) ||
      lacking - (await fieldsLacking(other, used));
    if (gain > 0) best = other;
  }
  return best;
}

const countServed = (release: Release, kinds: UsedKind[]) =>
  kinds.filter((kind) => serves(release, kind)).length;

/** How many fields of the manifests a release does not know. */
async function fieldsLacking({ api }: Release, used: UsedKind[]): Promise<number> {
  const validate = await validatorOf(api);
  const problems = used.flatMap(({ apiVersion, kind, objects = [] }) => {
    const known = api.kinds.find((each) => each.kind === kind && apiVersionOf(each) === apiVersion);
    return known ? objects.flatMap((object) => validate(known, object)) : [];
  });
  return problems.filter(({ code }) => code === "unknown-field").length;
}

/**
 * The newest release, unless that has dropped an API version which the manifests use. Their cluster
 * must then run an earlier one, so this gives the last that serves it.
 */
async function lastToServe(
  catalog: string,
  used: UsedKind[],
  newContext: () => OpenContext,
): Promise<Release> {
  const isTooNew = (release: Release) =>
    used.some(
      (kind) => !serves(release, kind) && release.served.some((each) => supersedes(each, kind)),
    );
  const versions = await versionsOf(catalog, newContext());
  const at = (index: number) => readRelease(catalog, versions[index] as string, newContext());
  const newest = await at(versions.length - 1);
  if (!isTooNew(newest)) return newest;

  // Each look is a download, so the releases are halved.
  let last = newest;
  for (let [low, high] = [0, versions.length - 1]; low < high; ) {
    const middle = (low + high) >> 1;
    const release = await at(middle);
    if (isTooNew(release)) high = middle;
    else [last, low] = [release, middle + 1];
  }
  return countServed(last, used) > countServed(newest, used) ? last : newest;
}
