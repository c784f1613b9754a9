import { cache } from "@kindsmith/core/cache";
import type { Api } from "@kindsmith/core/model/api";
import { assembleApi, mergeApis } from "@kindsmith/core/model/assemble";
import { compareText } from "@kindsmith/core/model/collections";
import type { Observer } from "@kindsmith/core/sources/observer";
import { type ApiDiff, highestBump } from "./change.js";
import { diffApis } from "./diff-apis.js";

/** The CRDs of one API group on one side. Two with the same key have the same API. */
export interface GroupSide {
  name: string;
  key: string;
  api(): Api;
}

/**
 * What `diffApis` gives for two APIs of CRDs, with only one group in memory at a time, and without
 * reading a group that is the same on both sides or was compared before.
 */
export function diffByGroup(old: GroupSide[], next: GroupSide[], observer: Observer = {}): ApiDiff {
  const [before, after] = [old, next].map((side) => new Map(side.map((each) => [each.name, each])));
  const names = [...new Set([...old, ...next].map(({ name }) => name))]
    .filter((name) => before?.get(name)?.key !== after?.get(name)?.key)
    .sort(compareText);
  const diffs: ApiDiff[] = [];
  for (const name of names) {
    observer.onProgress?.(`Comparing ${name} (${diffs.length + 1} of ${names.length} groups)`);
    const [from, to] = [before?.get(name), after?.get(name)];
    const diff = cache.memo(["group diff", from?.key, to?.key], () =>
      diffGroup(from?.api(), to?.api()),
    );
    // A change to what all groups borrow is told once, with every kind that it reaches.
    if (diff.changes.some(({ group }) => group !== name))
      return diffApis(wholeApi(old), wholeApi(next));
    diffs.push(diff);
  }
  const changes = diffs.flatMap((diff) => diff.changes);
  return {
    bump: highestBump(diffs.map(({ bump }) => bump)),
    changes: changes.sort((a, b) => Number(b.breaking) - Number(a.breaking)),
    caveats: [...new Set(diffs.flatMap(({ caveats }) => caveats))],
  };
}

function diffGroup(old: Api | undefined, next: Api | undefined): ApiDiff {
  const { kubernetes, types } = (old ?? next) as Api;
  const empty = assembleApi({
    kubernetes,
    types: Object.values(types).filter(({ borrowed }) => borrowed),
  });
  return diffApis(old ?? empty, next ?? empty);
}

export function wholeApi(side: GroupSide[] | Api): Api {
  return Array.isArray(side) ? mergeApis(side.map((group) => group.api())) : side;
}
