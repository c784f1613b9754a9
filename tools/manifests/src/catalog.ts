import { formatPlace, InputError } from "@kindsmith/core/input-error";
import type { Api, Kind, TypeId, UnservedKind } from "@kindsmith/core/model/api";
import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { builtInKinds } from "@kindsmith/core/model/select-kinds";
import { versionsOfKind } from "@kindsmith/core/model/server/history/index";
import type { readCrds } from "@kindsmith/core/sources/crd/read";
import { Node } from "@kindsmith/core/sources/io/node";
import type { ModelClass } from "@kindsmith/runtime/v1";
import type { Known } from "./check-object.js";
import type { FoundCrds } from "./crds-among-manifests.js";
import type { Target } from "./targets.js";

/** The custom kinds that are looked for only when an object needs them. */
export interface CustomKinds {
  amongManifests: FoundCrds;
  ofConfig: Api[];
}

/** What is known of all versions of one kind. */
interface Versions {
  served: Known[];
  unserved: UnservedKind[];
}

const keyOf = ({ kind, group }: { kind: string; group: string }) => `${kind} ${group}`;

/** The kinds of one target, and those of the CRDs among the manifests, which win. */
export class Catalog {
  private readonly byKind = new Map<string, Versions>();
  private readonly builtInGroups: Set<string>;
  /** The kinds that have been looked for among the manifests' CRDs, with any fault of that CRD. */
  private readonly faults = new Map<string, string | undefined>();

  /** By `apiVersion` and kind, since a catalogue of JSON Schemas does not list a kind's versions. */
  private readonly fromSchemas = new Map<string, Known | InputError | undefined>();

  private custom: (CustomKinds & { readCrds: typeof readCrds }) | undefined;

  /** @param loadCustom is called when the first object of a kind that is not built in comes */
  constructor(
    readonly target: Target,
    private readonly loadCustom: () => Promise<CustomKinds>,
  ) {
    this.builtInGroups = new Set(builtInKinds(target.base).map(({ group }) => group));
    this.add(target.base, target.base.kinds);
    for (const { api, withBuiltIn } of target.additions) {
      this.add(api, withBuiltIn ? api.kinds : this.customKindsOf(api));
    }
  }

  /** Finds a custom kind only after `addCustom`, since the manifests' CRDs win over the target's. */
  find(apiVersion: string, kind: string): Known | undefined {
    const group = groupOf(apiVersion);
    const key = keyOf({ kind, group });
    if (!this.builtInGroups.has(group)) {
      if (!this.custom) return undefined;
      this.readCrd(key);
    }
    const versions = this.byKind.get(key);
    if (versions) return versions.served.find((known) => apiVersionOf(known.kind) === apiVersion);
    const fromSchema = this.fromSchemas.get(`${apiVersion} ${kind}`);
    if (fromSchema instanceof InputError) throw fromSchema;
    return fromSchema;
  }

  /** Looks for the JSON Schema of a custom kind that no CRD defines. */
  async addJsonSchema(apiVersion: string, kind: string): Promise<void> {
    const { schemaLocations, base } = this.target;
    const group = groupOf(apiVersion);
    const isBuiltIn = this.builtInGroups.has(group) || versionsOfKind(apiVersion, kind).length > 0;
    const hasCrd = this.byKind.has(keyOf({ kind, group })) || this.faultOfCrd(apiVersion, kind);
    if (!schemaLocations || isBuiltIn || hasCrd) return;
    const { readJsonSchema } = await import("./json-schemas.js");
    const found = await readJsonSchema(schemaLocations, apiVersion, kind, base);
    this.fromSchemas.set(`${apiVersion} ${kind}`, found);
  }

  /** The config's kinds only fill gaps, since a target says what a cluster really serves. */
  async addCustom(): Promise<void> {
    if (this.custom) return;
    const { readCrds } = await import("@kindsmith/core/sources/crd/read");
    this.custom = { ...(await this.loadCustom()), readCrds };
    for (const api of [...this.custom.ofConfig].reverse()) {
      const isNew = (kind: UnservedKind) => !this.byKind.has(keyOf(kind));
      this.add(api, this.customKindsOf(api).filter(isNew), api.unserved.filter(isNew));
    }
  }

  private customKindsOf({ kinds }: Api): Kind[] {
    return kinds.filter(
      (kind) =>
        !this.builtInGroups.has(kind.group) &&
        !versionsOfKind(apiVersionOf(kind), kind.kind).length,
    );
  }

  /** Every kind that is served, to suggest from. */
  get kinds(): Kind[] {
    for (const key of this.custom?.amongManifests.keys() ?? []) this.readCrd(key);
    return [...this.byKind.values()].flatMap(({ served }) => served.map(({ kind }) => kind));
  }

  isUnserved(apiVersion: string, kind: string): boolean {
    const versions = this.byKind.get(keyOf({ kind, group: groupOf(apiVersion) }));
    return versions?.unserved.some((each) => apiVersionOf(each) === apiVersion) ?? false;
  }

  /** Why the kind's CRD, which is among the manifests, could not be used. */
  faultOfCrd(apiVersion: string, kind: string): string | undefined {
    return this.faults.get(keyOf({ kind, group: groupOf(apiVersion) }));
  }

  /** Each kind's versions take the place of all that were known of that kind. */
  private add(api: Api, kinds: Kind[], unserved = api.unserved): void {
    for (const kind of [...kinds, ...unserved]) {
      this.byKind.set(keyOf(kind), { served: [], unserved: [] });
    }
    let classOf: ((id: TypeId) => ModelClass) | undefined;
    for (const kind of kinds) {
      const model = () => {
        classOf ??= modelClasses(api);
        return classOf(kind.type);
      };
      this.byKind.get(keyOf(kind))?.served.push({ kind, model });
    }
    for (const kind of unserved) this.byKind.get(keyOf(kind))?.unserved.push(kind);
  }

  private readCrd(key: string): void {
    const crd = this.custom?.amongManifests.get(key);
    if (!this.custom || !crd || this.faults.has(key)) return;
    this.faults.set(key, undefined);
    // A CRD cannot take the place of a built-in kind.
    if (this.byKind.get(key)?.served.some(({ kind }) => this.builtInGroups.has(kind.group))) return;
    this.byKind.delete(key);
    try {
      const node = new Node(crd.value, { file: formatPlace(crd.place) });
      const api = this.custom.readCrds([node], this.target.base);
      this.add(api, api.kinds);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.set(key, error.message);
    }
  }
}
