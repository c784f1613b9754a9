import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import { compareVersionPriority } from "@kindsmith/core/model/versions";
import type { UsedKind } from "@kindsmith/core/sources/catalog/catalog";
import { versionsOf } from "@kindsmith/core/sources/catalog/newest";
import { readParts } from "@kindsmith/core/sources/load";
import type { Lock } from "@kindsmith/core/sources/lock/lock";
import { openSource } from "@kindsmith/core/sources/open";
import { newestOf, type OpenContext } from "@kindsmith/core/sources/opened";

export interface Release {
  version: string;
  served: UsedKind[];
  /** Has this release's pin, and none of the others that were looked at. */
  lock: Lock;
}

export const serves = ({ served }: Release, { apiVersion, kind }: UsedKind) =>
  served.some((each) => each.apiVersion === apiVersion && each.kind === kind);

/** Whether one is the same kind as the other, at a later API version. */
function supersedes(a: UsedKind, b: UsedKind): boolean {
  const versionIn = ({ apiVersion }: UsedKind) => apiVersion.replace(/.*\//, "");
  const isSame = a.kind === b.kind && groupOf(a.apiVersion) === groupOf(b.apiVersion);
  return isSame && compareVersionPriority(versionIn(a), versionIn(b)) < 0;
}

async function readRelease(
  catalog: string,
  version: string,
  context: OpenContext,
): Promise<Release> {
  const { parts } = newestOf(await openSource({ catalog, version }, context));
  const { kinds } = await readParts(parts, { ...context, checkCrds: false });
  const served = kinds.map((each) => ({ apiVersion: apiVersionOf(each), kind: each.kind }));
  return { version, served, lock: context.lock };
}

/**
 * The newest release, unless that has dropped an API version which the manifests use. Their cluster
 * must then run an earlier one, so this gives the last that serves it.
 */
export async function fittingRelease(
  catalog: string,
  kinds: UsedKind[],
  newContext: () => OpenContext,
): Promise<Release> {
  // An old version beside a later one is a file that was forgotten, and says nothing of the cluster.
  const used = kinds.filter((kind) => !kinds.some((other) => supersedes(other, kind)));
  const isTooNew = (release: Release) =>
    used.some(
      (kind) => !serves(release, kind) && release.served.some((each) => supersedes(each, kind)),
    );
  const versions = await versionsOf(catalog, newContext());
  const at = (index: number) => readRelease(catalog, versions[index] as string, newContext());
  const newest = await at(versions.length - 1);
  if (!isTooNew(newest)) return newest;

  // Each look is a download, so the releases are halved.
  let last: Release | undefined;
  for (let [low, high] = [0, versions.length - 1]; low < high; ) {
    const middle = (low + high) >> 1;
    const release = await at(middle);
    if (isTooNew(release)) high = middle;
    else [last, low] = [release, middle + 1];
  }
  const count = (release: Release) => used.filter((kind) => serves(release, kind)).length;
  return last && count(last) > count(newest) ? last : newest;
}
