import { InputError } from "@kindsmith/core/input-error";
import type { Api, UnservedKind } from "@kindsmith/core/model/api";
import { apiVersionOf, groupOf, reachableFrom, typeOf } from "@kindsmith/core/model/query";
import { builtInKinds, isInGroup, selectKinds } from "@kindsmith/core/model/select-kinds";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import type { Observer } from "@kindsmith/core/sources/observer";
import { didYouMean } from "@kindsmith/core/suggest";
import { diffByGroup, wholeApi } from "./by-group.js";
import { type ApiDiff, highestBump } from "./change.js";
import { compareApis } from "./diff-apis.js";
import { code, series } from "./wording.js";

/** Which part of two APIs to compare. */
export interface Scope {
  /** Only these groups, in which a `*` stands for any text. All by default. */
  groups?: string[];
  /** Kinds that one side has, and that could not be read there. */
  leftOut?: UnservedKind[];
  /** Whether breaking changes get examples. They do by default. */
  examples?: boolean;
}

const kindKey = ({ group, kind }: UnservedKind) => `${kind}.${group}`;
const versionKey = (kind: UnservedKind) => `${apiVersionOf(kind)} ${kind.kind}`;

/** As `diffInScope`. Where both sides are CRDs, it reads only the groups that differ. */
export function diffSides(
  old: Api | CrdGroup[],
  next: Api | CrdGroup[],
  scope: Scope,
  observer: Observer,
): ApiDiff {
  if (!Array.isArray(old) || !Array.isArray(next))
    return diffInScope(wholeApi(old), wholeApi(next), scope);
  const { groups } = scope;
  if (groups)
    checkGroups(
      groups,
      [...old, ...next].map(({ name }) => name),
    );
  const isChosen = ({ name }: CrdGroup) => !groups || groups.some((each) => isInGroup(name, each));
  const [before, after] = [old.filter(isChosen), next.filter(isChosen)];
  const keys = new Set(before.map(({ key }) => key));
  // A fault in a CRD is an error even where both sides have it.
  for (const group of after.filter(({ key }) => keys.has(key))) {
    observer.onProgress?.(`Reading ${group.name}`);
    group.facts();
  }
  return diffByGroup(before, after, observer);
}

/** Compares what a user who names two APIs means to compare, and says what that leaves out. */
export function diffInScope(
  old: Api,
  next: Api,
  { groups, leftOut = [], examples = true }: Scope,
): ApiDiff {
  const caveats: string[] = [];
  let sides = [old, next];
  const isChosen = (group: string) => !groups || groups.some((each) => isInGroup(group, each));
  if (groups)
    checkGroups(
      groups,
      sides.flatMap((api) => [...api.kinds, ...api.unserved]).map(({ group }) => group),
    );

  const [cluster, otherCluster] = sides.filter((api) => builtInKinds(api).length > 0);
  if (cluster && !otherCluster) {
    const crds = cluster === old ? next : old;
    sides = sides.map((api) => (api === crds ? withMetadataOf(cluster, crds) : api));
    if (!groups) {
      const defined = new Set([...crds.kinds, ...crds.unserved].map(kindKey));
      sides = sides.map((api) => selectKinds(api, (kind) => defined.has(kindKey(kind))));
      const which = crds === old ? "old" : "new";
      caveats.push(
        `The ${which} API has only custom kinds, so only those were compared. To compare whole groups, name them with \`--group\`.`,
      );
    }
  }

  const unreadable = new Set(leftOut.filter(({ group }) => isChosen(group)).map(versionKey));
  if (unreadable.size > 0) {
    sides = sides.map((api) => selectKinds(api, (kind) => !unreadable.has(versionKey(kind))));
    const names = series([...unreadable].sort().map((name) => code(name)));
    caveats.push(`These kinds could not be read, and were not compared: ${names}.`);
  }

  const diff = compareApis(...(sides as [Api, Api]), examples);
  // A change to a type of another group, such as a pod's spec, counts for the kinds that hold it.
  const changes = diff.changes.flatMap((change) => {
    const kinds = change.kinds.filter(({ apiVersion }) => isChosen(groupOf(apiVersion)));
    return kinds.length > 0 || isChosen(change.group) ? [{ ...change, kinds }] : [];
  });
  return {
    bump: highestBump(changes.map(({ bump }) => bump)),
    changes,
    caveats: [...caveats, ...diff.caveats],
  };
}

/** A group that neither side has is most likely misspelt, and would pass as "no changes". */
function checkGroups(patterns: string[], groups: string[]): void {
  const present = [...new Set(groups.map((group) => group || "core"))].sort();
  for (const pattern of patterns) {
    if (present.some((group) => isInGroup(group, pattern))) continue;
    const advice = didYouMean(pattern, present) || `; they have ${present.join(", ")}`;
    throw new InputError(`neither API has the group ${JSON.stringify(pattern)}${advice}`);
  }
}

/** CRDs borrow `ObjectMeta` from an embedded minor. In a cluster they would have the cluster's. */
function withMetadataOf(cluster: Api, crds: Api): Api {
  const shared = Object.values(crds.types).filter(({ id, custom }) => !custom && cluster.types[id]);
  const ids = reachableFrom(
    cluster,
    shared.map(({ id }) => id),
  );
  const types = Object.fromEntries([...ids].map((id) => [id, typeOf(cluster, id)]));
  return { ...crds, types: { ...crds.types, ...types } };
}
