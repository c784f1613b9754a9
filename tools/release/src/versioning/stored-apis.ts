import { cache } from "@kindsmith/core/cache";
import type { Api, Field, TypeDef } from "@kindsmith/core/model/api";
import { mergeApis } from "@kindsmith/core/model/assemble";
import type { CrdGroup } from "@kindsmith/core/sources/crd/group";
import type { Observer } from "@kindsmith/core/sources/observer";
import type { Edition } from "@kindsmith/targets/kit/target";
import { diffByGroup } from "../diff/by-group.js";
import type { ApiDiff } from "../diff/change.js";
import { digest } from "../surface/graph.js";
import { type BaselineStore, hashOfPiece, readStoredPiece } from "./baseline-store.js";
import type { Baseline } from "./baselines.js";

/** @returns the hash under which it is stored */
export function storeApi(store: BaselineStore, api: Api): string {
  const outline = outlineOf(api);
  return store.add("api", hashOfPiece(outline), () => outline);
}

export function storeGroup(store: BaselineStore, group: CrdGroup): string {
  let outline: Api | undefined;
  const make = () => {
    outline ??= outlineOf(group.api());
    return outline;
  };
  return store.add("api", hashOfGroup(group, make), make);
}

function hashOfGroup(group: CrdGroup, outline = () => outlineOf(group.api())): string {
  return cache.memo(["stored group", group.key], () => hashOfPiece(outline()));
}

/** Whether the last release had an API under a subpath. */
export function hasApi({ apis, groups }: Baseline, prefix: string): boolean {
  return prefix in apis || (prefix === "" && groups !== undefined);
}

/** What an edition's API was at the last release, which must have had it. */
export function releasedApi(
  root: string,
  { apis, groups = {} }: Baseline,
  { prefix, api }: Edition,
): Api {
  const read = (hash: string) => readStoredPiece(root, "api", hash) as Api;
  const hash = apis[prefix];
  return withDescriptionsOf(api, hash ? read(hash) : mergeApis(Object.values(groups).map(read)));
}

/** @param released by group, the hashes of the last release */
export function diffWithReleasedGroups(
  root: string,
  released: Record<string, string>,
  groups: CrdGroup[],
  observer: Observer,
): ApiDiff {
  const old = Object.entries(released).map(([name, key]) => {
    // Where the group is gone, any other has the descriptions of the borrowed types.
    const current = groups.find((group) => group.name === name) ?? (groups[0] as CrdGroup);
    const api = () => withDescriptionsOf(current.api(), readStoredPiece(root, "api", key) as Api);
    return { name, key, api };
  });
  const next = groups.map((group, index) => {
    observer.onProgress?.(`Reading ${group.name} (${index + 1} of ${groups.length} groups)`);
    // A hash says whether a group changed, but the notes quote descriptions, which only its key covers.
    const key = hashOfGroup(group) === released[group.name] ? hashOfGroup(group) : group.key;
    return { name: group.name, key, api: () => group.api() };
  });
  return diffByGroup(old, next, observer);
}

/** A stored API, with those of its descriptions that `current` still has. The rest stay hashes. */
function withDescriptionsOf(current: Api, stored: Api): Api {
  const texts = new Map<string, string>();
  withDescriptions(current, (text) => {
    texts.set(digest(text, 8), text);
    return text;
  });
  return withDescriptions(stored, (short) => texts.get(short) ?? short);
}

/** An API with hashes for its descriptions and without its operations: all that a diff needs. */
function outlineOf(api: Api): Api {
  return { ...withDescriptions(api, (text) => digest(text, 8)), operations: [], parameters: [] };
}

function withDescriptions(api: Api, replace: (text: string) => string): Api {
  // A CRD repeats most of its descriptions, in its status and in other versions.
  const replaced = new Map<string, string>();
  const described = <T extends TypeDef | Field>(subject: T): T => {
    const text = subject.description;
    if (!text) return subject;
    if (!replaced.has(text)) replaced.set(text, replace(text));
    return { ...subject, description: replaced.get(text) };
  };
  const types = Object.values(api.types).map((type) => [
    type.id,
    { ...described(type), fields: type.fields.map(described) },
  ]);
  return { ...api, types: Object.fromEntries(types) };
}
