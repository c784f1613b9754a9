import type { Api, Kind, TypeDef } from "@kindsmith/core/model/api";
import { append } from "@kindsmith/core/model/collections";
import { apiVersionOf, groupOf, kindsByType, leafOf, typeOf } from "@kindsmith/core/model/query";
import { builtInKinds, selectKinds } from "@kindsmith/core/model/select-kinds";
import { removalOf, versionsOfKind } from "@kindsmith/core/model/server/history/index";
import { compareVersionPriority, isMinor } from "@kindsmith/core/model/versions";
import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import { type ApiValidator, validatorOf } from "@kindsmith/manifests/check-object";
import type { Target } from "@kindsmith/manifests/targets";
import type { Change, ChangePlace } from "../diff/change.js";
import { SchemaWalk } from "../diff/schema-walk.js";
import { diffInScope } from "../diff/scope.js";
import { code } from "../diff/wording.js";

/** A change, as far as impact needs it. */
export type Cause = Pick<Change, "change" | "breaks" | "message" | "reason">;

/** One type before and after. */
export interface Pair {
  old: TypeDef;
  next: TypeDef;
}

export const isAboutDefault = ({ change }: Cause) => change.startsWith("default-");
const canAffect = (cause: Cause) => cause.breaks.length > 0 || isAboutDefault(cause);
const keyOf = ({ typeId, field }: Partial<ChangePlace>) => `${typeId} ${field ?? ""}`;

/** Two APIs and their diff, arranged to ask what becomes of a kind, a type or a field. */
export class Upgrade {
  /** Those that can affect anyone. */
  readonly changes: Change[];
  readonly caveats: string[];
  readonly kinds: Map<string, Kind>;
  private readonly byPlace = new Map<string, Cause[]>();
  private readonly acrossVersions = new Map<string, Map<string, Cause[]>>();
  private readonly successors = new Map<string, TypeDef>();

  static async of(from: Target, to: Target): Promise<Upgrade> {
    const [old, next] = comparable(from, to);
    const validate = { old: await validatorOf(old), next: await validatorOf(next) };
    return new Upgrade(old, next, validate);
  }

  private constructor(
    readonly old: Api,
    readonly next: Api,
    readonly validate: Record<keyof Pair, ApiValidator>,
  ) {
    const { changes, caveats } = diffInScope(old, next, { examples: false });
    this.changes = changes.filter(canAffect);
    this.caveats = caveats;
    this.kinds = kindsByType(old);
    for (const change of this.changes) {
      for (const place of [change, ...change.alsoAt]) append(this.byPlace, keyOf(place), change);
    }
    // A CRD's nested types get their names from their places, so they are paired by place.
    for (const kind of old.kinds) this.pairUp(typeOf(old, kind.type), next.types[kind.type]);
  }

  private pairUp(old: TypeDef, next: TypeDef | undefined): void {
    if (!next || !old.custom || this.successors.has(old.id)) return;
    this.successors.set(old.id, next);
    for (const { name } of old.fields) {
      const inner = this.inside({ old, next }, name);
      if (inner) this.pairUp(inner.old, inner.next);
    }
  }

  /** The types of the objects in a field, if both sides have such. */
  inside(pair: Pair, name: string): Pair | undefined {
    const [old, next] = [typeIn(this.old, pair.old, name), typeIn(this.next, pair.next, name)];
    return old && next && { old, next };
  }

  /** Undefined if the type is gone. */
  pairOf(old: TypeDef): Pair | undefined {
    const next = this.successors.get(old.id) ?? this.next.types[old.id];
    return next && { old, next };
  }

  kindNamed(apiVersion: unknown, name: unknown, api = this.old): Kind | undefined {
    return api.kinds.find((kind) => kind.kind === name && apiVersionOf(kind) === apiVersion);
  }

  /** What changed in a field, or without one in the type as a whole. */
  causesAt({ old, next }: Pair, field?: string): Cause[] {
    const index = old.module === next.module ? this.byPlace : this.acrossVersions.get(old.module);
    return index?.get(keyOf({ typeId: next.id, field })) ?? [];
  }

  /** The changes by which a type is gone. */
  causesOfLoss({ id, module }: TypeDef): Cause[] {
    const item = this.kinds.get(id)?.listOf ?? id;
    return this.changes.filter((each) =>
      each.change === "kind-promoted"
        ? `${each.before}/${each.type}` === item
        : each.change === "group-version-removed"
          ? each.apiVersion === module
          : each.typeId === item && !each.field,
    );
  }

  /** The version to use in place of one that is gone. `causesAt` then knows how they differ. */
  successorOf(kind: Kind): { kind: Kind; pair: Pair } | undefined {
    const isOld = ({ deprecated }: Kind) => Number(deprecated !== undefined);
    const [to] = this.next.kinds
      .filter((each) => each.kind === kind.kind && each.group === kind.group)
      .sort((a, b) => isOld(a) - isOld(b) || compareVersionPriority(a.version, b.version));
    if (!to) return undefined;
    const pair = { old: typeOf(this.old, kind.type), next: typeOf(this.next, to.type) };
    const index = this.acrossVersions.get(pair.old.module) ?? new Map<string, Cause[]>();
    this.acrossVersions.set(pair.old.module, index);
    if (!index.has(pair.old.id)) {
      index.set(pair.old.id, []);
      const options = { standsAlone: () => true, acrossVersions: true };
      const walk = new SchemaWalk(this.old, this.next, options);
      walk.compare(pair.old, pair.next);
      for (const { place, finding } of walk.found) {
        if (canAffect(finding)) append(index, keyOf(place), finding);
      }
    }
    return { kind: to, pair };
  }

  /** Says that a type is gone, and what to use. */
  lossOf(type: TypeDef): string {
    const kind = this.kinds.get(type.id);
    if (!kind) return `The type ${code(type.name)} of ${code(type.module)} is gone.`;
    const successor = this.successorOf(kind)?.kind;
    const other = removalOf(apiVersionOf(kind), kind.kind, this.next.kubernetes ?? "1.0");
    const advice = successor
      ? `use ${code(apiVersionOf(successor))}`
      : other?.replacement
        ? `use ${code(`${other.replacement.apiVersion} ${other.replacement.kind}`)}`
        : "no other version takes its place";
    return `${code(`${apiVersionOf(kind)} ${kind.kind}`)} is no longer served; ${advice}.`;
  }

  /** Whether the old API has the group of an `apiVersion`. */
  hasGroupOf(apiVersion: string): boolean {
    return this.old.kinds.some(({ group }) => group === groupOf(apiVersion));
  }
}

/** The type of the objects in a field, through any lists and maps. */
export function typeIn(api: Api, type: TypeDef, name: string): TypeDef | undefined {
  const field = type.fields.find((each) => each.name === name);
  const leaf = field && leafOf(field.shape);
  return leaf?.type === "ref" ? api.types[leaf.id] : undefined;
}

/** An upgrade of Kubernetes leaves a cluster's CRDs alone, and one of CRDs leaves all else alone. */
function comparable(from: Target, to: Target): [Api, Api] {
  const apiOf = ({ name, additions, base }: Target) =>
    isMinor(name) ? embeddedApi(name) : (additions[0]?.api ?? base);
  const [old, next] = [apiOf(from), apiOf(to)];
  const groups = new Set(next.kinds.map(({ group }) => group));
  if (isMinor(to.name) && !isMinor(from.name) && builtInKinds(old).length > 0) {
    const isOwn = (kind: Pick<Kind, "group" | "version" | "kind">) =>
      groups.has(kind.group) || versionsOfKind(apiVersionOf(kind), kind.kind).length > 0;
    return [selectKinds(old, isOwn), next];
  }
  if (builtInKinds(old).length === 0 || builtInKinds(next).length > 0) return [old, next];
  const defined = new Set([...next.kinds, ...next.unserved].map((k) => `${k.kind}.${k.group}`));
  return [selectKinds(old, (k) => defined.has(`${k.kind}.${k.group}`)), next];
}
